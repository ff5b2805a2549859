const props = {
  defaultQuery: ' ',
  fetcher: (params) =>
    fetch('/api/graphql', { method: 'POST', body: JSON.stringify(params) }).then((response) => response.json()),
};

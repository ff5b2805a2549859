const field = (name, kind, type) => ({ name, args: [], type: { kind, name: type } });
const object = (name, fields) => ({ kind: 'OBJECT', name, interfaces: [], fields });
const __schema = {
  queryType: { name: 'Query' },
  directives: [],
  types: [
    object('Query', [field('book', 'OBJECT', 'Book'), field('motto', 'SCALAR', 'String')]),
    object('Book', [field('title', 'SCALAR', 'String'), field('author', 'SCALAR', 'String')]),
    { kind: 'SCALAR', name: 'String' },
  ],
};
const shows = (selector, text) => `document.querySelector('${selector}').innerText.includes('${text}')`;

export default {
  name: 'GraphiQL: write and run a query, browse the docs, open the history',
  old: '/app/',
  new: '/app/',
  api: {
    'POST /api/graphql': (body) => ({ data: body.includes('__schema') ? { __schema } : { book: { title: 'Emma' } } }),
  },
  steps: [
    { do: 'click', old: '.query-editor .CodeMirror-scroll', new: '.graphiql-query-editor .CodeMirror-scroll' },
    { do: 'fill', old: '.query-editor textarea', new: '.graphiql-query-editor textarea', value: '{book{title}}' },
    { do: 'click', old: '.toolbar-button:text-is("Prettify")', new: 'button[aria-label^=Prettify]' },
    { do: 'click', old: '.execute-button', new: '.graphiql-execute-button' },
    { do: 'click', old: '.docExplorerShow', new: 'button[aria-label="Show Documentation Explorer"]' },
    {
      do: 'click',
      old: '.doc-explorer a.type-name:text-is("Query")',
      new: 'a.graphiql-doc-explorer-type-name:text-is("Query")',
    },
    {
      do: 'click',
      old: '.doc-explorer a.type-name:text-is("Book")',
      new: 'a.graphiql-doc-explorer-type-name:text-is("Book")',
    },
    {
      do: 'click',
      old: '.doc-explorer a.field-name:text-is("author")',
      new: 'a.graphiql-doc-explorer-field-name:text-is("author")',
    },
    { do: 'click', old: '.doc-explorer-back', new: '.graphiql-doc-explorer-back' },
    { do: 'click', old: '.toolbar-button:text-is("History")', new: 'button[aria-label="Show History"]' },
  ],
  outcome: {
    old: `${shows('.result-window', 'Emma')} && ${shows('.history-contents', 'book')}`,
    new: `${shows('.result-window', 'Emma')} && ${shows('.graphiql-history', 'book')}`,
  },
};

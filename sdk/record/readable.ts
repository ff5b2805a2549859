/** Reading a larger page at each step would hold the person up. */
const MAX_PAGE_SIZE = 20_000;

export const isReadable = (page: Document | undefined): page is Document =>
  !!page?.defaultView && page.readyState !== 'loading' && !page.getElementsByTagName('*')[MAX_PAGE_SIZE];

// Functions that an exported test runs in the page, for steps that Playwright has no call for. Each takes one value.
// They stand between the quotes of both languages, so they hold no backslash, backtick or `${`.

const SETTLED = `const settled = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });`;

const REGISTRATIONS = `const registrations = async () => (await navigator.serviceWorker.getRegistrations())
    .filter((one) => !scope || one.scope === new URL(scope, location.href).href);`;

export const PAGE_SCRIPTS = {
  CREATE_DATABASE: `async ({ database, version, stores = [] }) => {
  ${SETTLED}
  const exists = (await indexedDB.databases()).some(({ name }) => name === database);
  const before = exists ? await settled(indexedDB.open(database)) : undefined;
  const missing = stores.filter(({ name }) => !before?.objectStoreNames.contains(name));
  before?.close();
  const request = indexedDB.open(database, version ?? (before ? before.version + Math.sign(missing.length) : 1));
  request.onupgradeneeded = () => missing.forEach(({ name, ...options }) => request.result.createObjectStore(name, options));
  (await settled(request)).close();
}`,
  ADD_RECORD: `async ({ database, store, value, key }) => {
  ${SETTLED}
  const open = await settled(indexedDB.open(database));
  const transaction = open.transaction(store, 'readwrite');
  transaction.objectStore(store).put(value, key);
  open.close();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}`,
  DELETE_DATABASE: `async ({ database }) => {
  ${SETTLED}
  await settled(indexedDB.deleteDatabase(database));
}`,
  SCROLL_BY: `async ({ x, y }) => {
  const [size, room, overflow] = Math.abs(x) > Math.abs(y)
    ? ['scrollWidth', 'clientWidth', 'overflowX']
    : ['scrollHeight', 'clientHeight', 'overflowY'];
  const within = (root) => [...root.querySelectorAll('*')].flatMap((one) => [one, ...(one.shadowRoot ? within(one.shadowRoot) : [])]);
  const area = (one) => one.clientWidth * one.clientHeight;
  const panes = within(document).filter((one) => /auto|scroll/.test(getComputedStyle(one)[overflow])).sort((a, b) => area(b) - area(a));
  [document.scrollingElement, ...panes].find((one) => one[size] > one[room])?.scrollBy({ left: x, top: y, behavior: 'instant' });
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}`,
  START_WORKER: `({ name, url, module, script = 'onmessage = ({ data }) => postMessage(data);' }) => {
  const href = url ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(href, { type: module ? 'module' : 'classic' });
  const failure = new Promise((resolve) => (worker.onerror = ({ message }) => resolve(new Error(message))));
  (window.testWorkers ??= new Map()).set(name, { worker, failure });
}`,
  POST_TO_WORKER: `({ name, message, reply }) => new Promise((resolve, reject) => {
  const { worker, failure } = window.testWorkers.get(name);
  failure.then(reject);
  worker.onmessage = () => resolve();
  worker.postMessage(message);
  if (!reply) resolve();
  setTimeout(reject, 5000, new Error('The worker did not reply.'));
})`,
  STOP_WORKER: `({ name }) => window.testWorkers.get(name).worker.terminate()`,
  REGISTER_SERVICE_WORKER: `async ({ url, scope, module }) => {
  await navigator.serviceWorker.register(url, { scope, type: module ? 'module' : 'classic' });
}`,
  UNREGISTER_SERVICE_WORKER: `async ({ scope }) => {
  ${REGISTRATIONS}
  for (const one of await registrations()) await one.unregister();
}`,
  HAS_SERVICE_WORKER: `async ({ scope }) => {
  ${REGISTRATIONS}
  return (await registrations()).some((one) => (one.installing ?? one.waiting ?? one.active)?.state === 'activated');
}`,
};

export type PageScript = keyof typeof PAGE_SCRIPTS;

export const SELECT_TEXT = `(element, [start, end]) => {
  element.focus();
  if (element.setSelectionRange) return element.setSelectionRange(start, end);
  const place = (offset) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && offset > walker.currentNode.length) offset -= walker.currentNode.length;
    return [walker.currentNode, offset];
  };
  getSelection().setBaseAndExtent(...place(start), ...place(end));
}`;

/** The End key goes to the end of a line, and on macOS only scrolls. Email and number fields have no `selectionStart`. */
export const CARET_TO_END = `(element, unlessFocused) => {
  const field = element.control ?? element;
  if (unlessFocused && field.getRootNode().activeElement === field) return;
  field.focus();
  if (typeof field.selectionStart === 'number') field.setSelectionRange(field.value.length, field.value.length);
  else getSelection().modify('move', 'forward', 'documentboundary');
}`;

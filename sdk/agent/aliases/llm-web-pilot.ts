// LLM-Web-Pilot's commands, whose arguments go by position.
import { usageError } from '../../model/problem.js';
import { isRecord, type Args } from '../args.js';
import type { Words } from '../scripts/chain-syntax.js';

/** One link of a chain, as a call. */
export interface Link {
  command: string;
  args: Args;
  /** What the result repeats of the call. */
  echo?: Args;
  /** The part of the command's value that is the result's `data`. */
  data?: (value: Args) => unknown;
}

type Reader = (words: Words) => Link;

const onElement = (command: string, selector: string | undefined, args: Args = {}): Link => ({
  command,
  args: { target: selector, ...args },
  echo: { selector },
});

const plain =
  (command: string, data?: Link['data']): Reader =>
  () => ({ command, args: {}, data });

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

/** The first word chooses. `otherwise` gets a word that is no operation. */
const operations =
  (name: string, table: Record<string, Reader>, otherwise?: (word: string | undefined, words: Words) => Link): Reader =>
  (words) => {
    const operation = words.next();
    const link = operation && Object.hasOwn(table, operation) && table[operation]?.(words);
    if (link) return { ...link, echo: { operation, ...link.echo } };
    if (otherwise) return otherwise(operation, words);
    throw usageError(
      `"${name}" needs an operation.`,
      `It takes ${Object.keys(table).join(', ')}.`,
      'Put one of those after it.',
    );
  };

function storage(area: 'local' | 'session'): Reader {
  const get = (key: string | undefined): Link => ({
    command: 'getStorage',
    args: { area, key },
    echo: { operation: 'get', key },
    data: (value) => (key === undefined ? value.items : value.value),
  });
  return operations(
    `${area}Storage`,
    {
      clear: () => ({ command: 'deleteStorage', args: { area } }),
      remove: (words) => ({ command: 'deleteStorage', args: { area, key: words.next() ?? '' } }),
      get: (words) => get(words.next()),
      set(words) {
        const key = words.next();
        return { command: 'setStorage', args: { area, key, value: words.rest() ?? '' }, echo: { key } };
      },
    },
    get,
  );
}

const getCookie = (name: string | undefined): Link =>
  name === undefined || name === '-'
    ? { command: 'getCookies', args: {}, echo: { operation: 'getAll' }, data: ({ cookies }) => cookies }
    : {
        command: 'getCookies',
        args: { name },
        echo: { operation: 'get', name },
        data: ({ cookies }) => (cookies as { value: string }[])[0]?.value ?? null,
      };

const picture = (filename = 'screenshot.png', args: Args = {}): Link => ({
  command: 'screenshot',
  args: { filename, ...args },
  echo: { path: filename },
  data: ({ path }) => path,
});

const named =
  (command: string, key: string): Reader =>
  (words) => {
    const args = { [key]: words.rest() };
    return { command, args, echo: args };
  };

export const LLM_WEB_PILOT: Record<string, Reader> = {
  goto: named('goto', 'url'),
  click: (words) => onElement('click', words.rest()),
  type: (words) => onElement('fill', words.next(), { text: words.rest() ?? '' }),
  waitElement: (words) => onElement('waitForElement', words.rest(), { timeout: 10_000 }),
  // As in WebCure, a wait is in milliseconds, and code is an expression.
  wait: (words) => ({ command: 'explorer_wait', args: { ms: words.next() } }),
  evaluate: (words) => ({ command: 'explorer_evaluate', args: { expression: words.code() } }),
  text: (words) => onElement('getText', words.rest()),
  html: (words) => onElement('getHtml', words.rest()),
  getAttribute(words) {
    const [selector, name] = words.restAndLast();
    return { command: 'getAttribute', args: { target: selector, name }, echo: { selector, attribute: name } };
  },
  isChecked: (words) => onElement('isChecked', words.rest()),

  localStorage: storage('local'),
  sessionStorage: storage('session'),
  cookies: operations(
    'cookies',
    {
      clear: plain('deleteCookies'),
      get: (words) => getCookie(words.next()),
      set(words) {
        const name = words.next();
        return { command: 'setCookie', args: { name, value: words.rest() }, echo: { name } };
      },
    },
    getCookie,
  ),
  saveState: named('saveState', 'name'),
  restoreState: named('restoreState', 'name'),

  route: operations('route', {
    intercept(words) {
      const pattern = words.next();
      return { command: 'route', args: { pattern, body: words.rest() ?? '' }, echo: { pattern } };
    },
    continue: named('unroute', 'pattern'),
  }),
  setOffline: (words) => ({ command: 'setOffline', args: { offline: words.next() } }),
  security: operations('security', {
    headers: plain('securityHeaders'),
    mixedContent: plain('mixedContent'),
    report: plain('securityReport'),
  }),
  performance: operations('performance', { metrics: plain('webVitals'), timing: plain('timing') }),

  screenshot: operations(
    'screenshot',
    {
      fullpage: (words) => picture(words.rest(), { fullPage: true }),
      element(words) {
        const [target = '', path] = words.restAndLast();
        return picture(path, { target });
      },
    },
    (path, words) => picture(path && [path, words.code()].join(' ').trim()),
  ),
  file: operations('file', {
    upload(words) {
      const [selector, path] = words.restAndLast();
      return { command: 'uploadThrough', args: { target: selector, path }, echo: { selector, filePath: path } };
    },
    download: named('download', 'path'),
  }),
  mobile: operations('mobile', {
    emulate: named('emulateDevice', 'device'),
    setViewport: (words) => ({ command: 'setViewport', args: { width: words.next(), height: words.next() } }),
    getUserAgent: plain('userAgent', ({ userAgent }) => userAgent),
  }),

  worker: operations('worker', {
    start: named('startWorker', 'name'),
    terminate: named('stopWorker', 'name'),
    postMessage: (words) => ({
      command: 'postToWorker',
      args: { name: words.next(), message: words.rest() },
      data: ({ reply }) => reply,
    }),
  }),
  serviceworker: operations('serviceworker', {
    register: named('registerServiceWorker', 'url'),
    status: plain('serviceWorkerStatus'),
    unregister: plain('unregisterServiceWorker'),
  }),
  waitServiceWorker: plain('waitForServiceWorker'),
  indexeddb: operations('indexeddb', {
    create: (words) => ({ command: 'createDatabase', args: { database: words.next(), version: words.next() } }),
    add: (words) => ({
      command: 'addRecord',
      args: { database: words.next(), store: words.next(), value: jsonOrText(words.code()), createStore: true },
    }),
    get(words) {
      const args = { database: words.next(), store: words.next(), key: jsonOrText(words.code()) };
      const values = ({ records }: Args): unknown[] => [records].flat().map((one) => isRecord(one) && one.value);
      return {
        command: 'getRecords',
        args,
        data: (all) => (args.key === undefined ? values(all) : (values(all)[0] ?? null)),
      };
    },
    delete: named('deleteDatabase', 'database'),
  }),
  custom: operations('custom', {
    define: (words) => ({ command: 'defineCustom', args: { name: words.next(), code: words.code() } }),
    run: (words) => ({ command: 'runCustom', args: { name: words.next(), params: jsonOrText(words.code()) } }),
  }),

  // Not LLM-Web-Pilot's, but what one would write beside its own.
  hover: (words) => onElement('hover', words.rest()),
  fill: (words) => onElement('fill', words.next(), { text: words.rest() ?? '' }),
  select: (words) => onElement('select', words.next(), { options: words.rest() }),
  find: (words) => onElement('find', words.rest()),
  press: (words) => ({ command: 'press', args: { key: words.rest() } }),
  waitForText: named('waitForText', 'text'),
  saveFlow: named('saveFlow', 'name'),
};

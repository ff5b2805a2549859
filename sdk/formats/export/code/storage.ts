import type { ForAgents } from '../arguments.js';
import type { Code } from './dialect.js';
import type { StepWriter } from './step-writer.js';

export const STORAGE = {
  setCookie({ domain, ...cookie }, writer) {
    const { act, context, dialect, scope, text, value, data } = writer;
    const here = (): Code => scope.helper('urlOrBase', 'page', dialect.baseUrl);
    const fields = Object.entries(cookie).flatMap(([name, field]) =>
      field === undefined ? [] : [[name, value(field)] as const],
    );
    const host = domain === undefined ? scope.helper('hostOf', here()) : text(domain);
    const [secret] = scope.secretsIn(cookie.value);
    return [
      ...(secret && domain === undefined ? [dialect.assert(writer.mayGet(secret, here()), 'is', data(true))] : []),
      act(context, 'addCookies', [`[${dialect.record([...fields, ['domain', host]])}]`]),
    ];
  },
  deleteCookies: ({ name, domain, path }, { act, context, scope, text }) =>
    act(context, 'clearCookies', [], {
      name: name === undefined ? undefined : text(name),
      domain: domain && scope.pattern(domain.replace(/^\./, ''), { before: '(^|\\.)', after: '$', ignoreCase: true }),
      path: path === undefined ? undefined : text(path),
    }),

  setStorage: ({ area, key, value }, { act, dialect, text }) =>
    act('page', 'evaluate', [
      dialect.pageFunction(`([key, value]) => ${area}Storage.setItem(key, value)`),
      `[${text(key)}, ${text(value)}]`,
    ]),
  deleteStorage: ({ area, key }, { act, dialect, text }) =>
    key === undefined
      ? act('page', 'evaluate', [dialect.pageFunction(`() => ${area}Storage.clear()`)])
      : act('page', 'evaluate', [dialect.pageFunction(`(key) => ${area}Storage.removeItem(key)`), text(key)]),

  createDatabase: (args, { inPage }) => inPage('CREATE_DATABASE', args),
  addRecord({ createStore, ...record }, { inPage }) {
    const { database, store: name, key, value } = record;
    const keyPath = key === undefined && Object.hasOwn(Object(value) as object, 'id') ? 'id' : undefined;
    const stores = [{ name, keyPath, autoIncrement: true }];
    return [...(createStore ? [inPage('CREATE_DATABASE', { database, stores })] : []), inPage('ADD_RECORD', record)];
  },
  deleteDatabase: (args, { inPage }) => inPage('DELETE_DATABASE', args),

  restoreState({ name, filename = `states/${name}.json` }, { run, scope, text, needsFiles }) {
    needsFiles([filename]);
    scope.notes.add('It restores a state, which needs Playwright 1.59 or later.');
    return run('restoreState', 'page', text(filename));
  },
} satisfies ForAgents<StepWriter, Code | Code[]>;

// The page tools of AtWebPilot, with or without `browser_`. Those that are missing here have the same name in WebCure.
import { onlyName } from '../parse-arguments.js';
import type { Args } from '../args.js';
import type { Alias } from '../tool.js';
import { evaluateCode, isOn, onlyKeys, to, typeInto } from './shared.js';

const TARGET_KEYS = {
  target: ['uid', 'selector'],
  startTarget: ['fromUid', 'fromSelector'],
  endTarget: ['toUid', 'toSelector'],
} as const;

/** Its `browser_click`, `browser_drag` and so on have Playwright's names, but name an element by a uid or by CSS. */
export function withParityTargets(args: Args, shape: object): Args {
  const all = { ...args };
  for (const [key, [uid, selector]] of Object.entries(TARGET_KEYS)) {
    if (!(key in shape) || !(uid in args || selector in args)) continue;
    const css = args[selector];
    all[key] = onlyName(args[key], args[uid], typeof css === 'string' && css ? `css=${css}` : css);
    delete all[uid];
    delete all[selector];
  }
  return all;
}

export const AT_WEB_PILOT: Record<string, Alias> = {
  takeSnapshot: to('snapshot'),
  findElements: to('searchSnapshot', { query: 'text', limit: 'maxResults' }),
  clickByUid: to('click', { uid: 'ref' }),
  fillInput: ({ uid, ref, value, text = value, ...rest }, driver) =>
    typeInto({ ref: onlyName(uid, ref), ...rest, text }, driver),
  runJS: ({ source, code = source, ...rest }, driver) => evaluateCode(code, rest, driver),
  navigateForward: to('goForward'),
  openTab: to('newTab'),
  networkRequestDetail: to('networkRequest', { id: 'index' }),
  recorderConfig: (args, { run }) => run('recordBodies', { on: isOn(onlyKeys(args, ['bodies']).bodies) }),
  downloadSpreadsheet: ({ filename = 'table', ...args }, { run }) =>
    run('saveTable', {
      path: typeof filename === 'string' && !/\.(xls\w?|csv|ods)$/i.test(filename) ? `${filename}.xlsx` : filename,
      ...args,
    }),
};

// The page tools of AtWebPilot, with or without `browser_`. Those that are missing here have the same name in WebCure.
import { onlyName } from '../parse-arguments.js';
import type { Alias } from '../tool.js';
import { evaluateCode, isOn, to, typeInto } from './shared.js';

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
  recorderConfig: ({ bodies }, { run }) => run('recordBodies', { on: isOn(bodies) }),
  downloadSpreadsheet: to('saveTable', { filename: 'path' }),
};

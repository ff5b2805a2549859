import * as z from 'zod/mini';
import { refusal } from '../../model/problem.js';
import { readStateFile } from '../../model/storage-state.js';
import { isOwnKey } from '../../model/own-keys.js';
import { maskUrls } from '../../secrets/url-masking.js';
import type { StorageState } from '../../stage/tools/stage-tools.js';
import { tokensInState } from '../../stage/tools/stored-tokens.js';
import { help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText, textLike } from './browser-command.js';

const input = z.strictObject({
  name: help(
    z._default(textLike(/^[\p{L}\p{N}_][\p{L}\p{N}_ .@-]*$/u, 'must be a plain name, without a folder'), 'default'),
    'The state is kept in states/<name>.json.',
  ),
  filename: optionalText('Another file, in place of that one.'),
});

const fileOf = ({ name, filename }: z.output<typeof input>): string => filename ?? `states/${name}.json`;

function withoutOwnData({ cookies, origins }: StorageState): StorageState {
  const ofApp = <Item extends { name: string }>(items: Item[]): Item[] => items.filter(({ name }) => !isOwnKey(name));
  return {
    cookies: ofApp(cookies),
    origins: origins.map(({ localStorage, indexedDB, ...rest }) => ({
      ...rest,
      localStorage: ofApp(localStorage),
      ...(indexedDB && { indexedDB: ofApp(indexedDB) }),
    })),
  };
}

const ONLY_THIS_ORIGIN = {
  without: 'http-only-cookies',
  reason: "Only this origin's localStorage and the cookies that a script sees are covered: see `skipped`.",
} as const;

export const saveState = defineBrowserCommand({
  name: 'saveState',
  summary: "Save cookies, storage and the page's URL to a file, to skip signing in next time.",
  // It changes nothing, but its file holds the HttpOnly cookies that every read masks.
  access: 'input',
  agent: { saved: 'never' },
  degraded: ONLY_THIS_ORIGIN,
  input,
  describe: (args) => `Save the browser's state to ${quote(fileOf(args))}`,

  async run(args, { stage, files }) {
    const { state, skipped } = await stage.tools.readState();
    const { url } = await stage.activity();
    const saved = { ...withoutOwnData(state), url };
    const path = await files.write(fileOf(args), `${JSON.stringify(saved, null, 2)}\n`, { private: true });
    return { path, url: maskUrls(url), cookies: saved.cookies.length, origins: saved.origins.length, skipped };
  },
});

export const restoreState = defineBrowserCommand({
  name: 'restoreState',
  summary: 'Replace cookies and storage with a saved state, and open the page that it was saved on.',
  access: 'input',
  agent: { page: 'opens' },
  degraded: ONLY_THIS_ORIGIN,
  input,
  describe: (args) => `Restore the browser's state from ${quote(fileOf(args))}`,

  async run(args, { stage, files, settings, baseUrl, keepTokens }) {
    const { url: savedUrl, ...state } = readStateFile(await files.read(fileOf(args)), fileOf(args));
    const origin = savedUrl?.startsWith('http') && new URL(savedUrl).origin;
    if (origin && origin !== new URL(baseUrl).origin && !stage.capabilities.has('other-origins')) {
      const why = `It was saved on ${origin}, which this stage cannot reach.`;
      throw refusal('cross-origin', 'Could not restore the state.', why, 'Use the Playwright stage.');
    }
    keepTokens(tokensInState(state));
    const before = (await stage.activity()).url;
    // The open page could write its own state back as it unloads.
    if (before !== 'about:blank') await stage.goto('about:blank', settings.navigationTimeout);
    const { skipped } = await stage.tools.writeState(withoutOwnData(state));
    const url = savedUrl ?? before;
    if (url !== 'about:blank') await stage.goto(url, settings.navigationTimeout);
    return { url: maskUrls(url), skipped };
  },
});

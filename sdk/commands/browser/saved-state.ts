import * as z from 'zod/mini';
import { refuseMergeConflict } from '../../model/merge-conflict.js';
import { messageOf, refusal } from '../../model/problem.js';
import { parseWith, pathText } from '../../model/schema-errors.js';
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

const pair = { name: z.string(), value: z.string() };
const stateSchema = z.object({
  url: z.optional(
    z.string().check(
      z.regex(/^(https?:\/\/|about:blank$)/),
      z.refine((url) => URL.canParse(url)),
    ),
  ),
  cookies: z.array(
    z.looseObject({
      ...pair,
      domain: z.string(),
      path: z._default(z.string(), '/'),
      expires: z._default(z.number(), -1),
      httpOnly: z._default(z.boolean(), false),
      secure: z._default(z.boolean(), false),
      sameSite: z._default(z.enum(['Strict', 'Lax', 'None']), 'Lax'),
    }),
  ),
  origins: z._default(
    z.array(
      z.looseObject({
        origin: z.string(),
        localStorage: z.array(z.object(pair)),
        indexedDB: z.optional(z.array(z.looseObject({ name: z.string() }))),
      }),
    ),
    () => [],
  ),
});

function parseState(bytes: Uint8Array, file: string): z.output<typeof stateSchema> {
  const invalid = (why: string) =>
    refusal(
      'invalid-file',
      `${file} is no saved state.`,
      why,
      "Use a file from saveState or Playwright's storageState().",
    );
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  refuseMergeConflict(text, file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    // The rest of the message quotes the file, which may hold a session's cookies.
    throw invalid(`It is not valid JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ''}.`);
  }
  const parsed = parseWith(stateSchema, data);
  if ('data' in parsed) return parsed.data;
  throw invalid(`"${pathText(parsed.path) || 'It'}" is missing or not valid.`);
}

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
  degraded: ONLY_THIS_ORIGIN,
  input,
  describe: (args) => `Restore the browser's state from ${quote(fileOf(args))}`,

  async run(args, { stage, files, settings, baseUrl, keepTokens }) {
    const { url: savedUrl, ...state } = parseState(await files.read(fileOf(args)), fileOf(args));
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

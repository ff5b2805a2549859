// Reads from a locator's calls what it says about its element.
import { parse, SelectorType, stringify, type Selector } from 'css-what';
import type { Call, Conditions } from '../../sdk/injected/locators/wire.js';
import { chainOf } from './chain.js';

/** Attributes that name an element. Any other may tell its state. */
const NAMING = /^(id|name|for|href|src|type|role|slot|part|ref|data-(test|cy|qa|e2e|automation|ref).*)$/;
const WORDING = /^(title|alt|placeholder|aria-label)$/;
const TEXT_PSEUDOS = /^(has-text|text|text-is)$/;
const ORDER_PSEUDOS = /^(first|last|nth|nth-last)-(child|of-type)$/;
const ROLE_STATES = ['checked', 'disabled', 'expanded', 'pressed', 'selected'];
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;

export const noConditions = (): Conditions => ({ words: [], classes: [], states: [] });

const unquoted = (text: string): string => (/^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text);

function addWord(found: Conditions, word: unknown): void {
  if (word instanceof RegExp) found.words.push({ text: word.source, flags: word.flags.replace(/[gy]/g, '') });
  else if (typeof word === 'string' && word) found.words.push({ text: word });
}

function addToken(found: Conditions, token: Selector): void {
  if (token.type === SelectorType.Attribute) {
    if (token.name === 'class') found.classes.push(...token.value.split(/\s+/).filter(Boolean));
    else if (WORDING.test(token.name)) addWord(found, token.value);
    else if (!NAMING.test(token.name)) found.states.push(stringify([[token]]));
  } else if (token.type === SelectorType.Pseudo) {
    const { name, data } = token;
    if (TEXT_PSEUDOS.test(name) && typeof data === 'string') addWord(found, unquoted(data));
    else if (name === 'has' && Array.isArray(data)) addInner(found, data.flat());
    else if (ORDER_PSEUDOS.test(name)) found.position = name.includes('last') ? 'end' : 'start';
    else if (data !== null || name === 'empty' || name.startsWith('only-')) found.opaque = `:${name}`;
    else if (name !== 'visible' && name !== 'scope') found.states.push(`:${name}`);
  }
}

/** What lies inside the element cannot be checked as a whole, but its words can. */
function addInner(found: Conditions, tokens: Selector[]): void {
  const inner = noConditions();
  for (const token of tokens) addToken(inner, token);
  found.words.push(...inner.words);
  found.opaque = ':has';
}

function addXPath(found: Conditions, path: string): void {
  const comparisons = new RegExp(
    `(@[\\w-]+|text\\(\\)|\\.|normalize-space\\(\\.?\\))\\)?\\s*[=,]\\s*(${QUOTED.source})`,
    'g',
  );
  const rest = path.replace(comparisons, (_, subject: string, value: string) => {
    const [name, text] = [subject.slice(1), unquoted(value)];
    if (!subject.startsWith('@') || WORDING.test(name)) addWord(found, text);
    else if (name === 'class') found.classes.push(...text.split(/\s+/).filter(Boolean));
    else if (!NAMING.test(name)) found.states.push(`[${name}*=${JSON.stringify(text)}]`);
    return '';
  });
  if (/\[\d+\]|last\(\)/.test(rest)) found.position = rest.includes('last()') ? 'end' : 'start';
  if (/[@"'|]|not\(|count\(|\[\.?\/*[a-z]+[\]/[]/.test(rest)) found.opaque = 'its XPath';
}

function addSelectorPart(found: Conditions, part: string): void {
  const [, engine = '', body = part] = /^([\w:-]+)\s*=(.*)$/s.exec(part) ?? [];
  const pattern = /^\/(.*)\/([a-z]*)$/s.exec(body);
  if (engine === 'text' && pattern) found.words.push({ text: pattern[1] ?? '', flags: pattern[2] ?? '' });
  else if (engine === 'text' || /^["']/.test(part)) addWord(found, unquoted(body.trim()));
  else if (engine === 'nth') found.position = body.trim().startsWith('-') ? 'end' : 'start';
  else if (engine === 'xpath' || /^(\(*\/\/|\.\.)/.test(part)) addXPath(found, body);
  else if (!engine || engine === 'css') {
    try {
      for (const token of parse(body).flat()) addToken(found, token);
    } catch {
      found.opaque = 'its selector';
    }
  } else if (!NAMING.test(engine) && part !== 'visible=true') found.opaque = `${engine}=`;
}

function addOptions(found: Conditions, options: unknown): void {
  const given = (options ?? {}) as Record<string, unknown>;
  addWord(found, given.name);
  addWord(found, given.hasText);
  // Of an inner locator, only the words can be looked for around the element.
  const inner = chainOf(given.has);
  const inside = inner && conditionsOf(inner.links);
  found.words.push(...(inside?.words ?? []));
  const isOnlyWords = inside?.words.length && !inside.classes.length && !inside.states.length && !inside.opaque;
  const unchecked = ['hasNot', 'hasNotText', 'description', ...ROLE_STATES, ...(isOnlyWords ? [] : ['has'])];
  const option = given.visible === false ? 'visible' : unchecked.find((name) => given[name] !== undefined);
  if (option) found.opaque = `the option "${option}"`;
}

export function conditionsOf(calls: readonly Call[]): Conditions {
  const found = noConditions();
  for (const { method, args } of calls) {
    const [first, second] = args;
    if (method === 'locator' && typeof first === 'string') {
      const parts = first.match(new RegExp(`(?:${QUOTED.source}|(?!>>)[^])+`, 'g')) ?? [];
      for (const part of parts) addSelectorPart(found, part.replace(/^>\s/, '').trim());
      addOptions(found, second);
    } else if (method === 'getByRole') addOptions(found, second);
    else if (method === 'filter') addOptions(found, first);
    else if (/^getBy(?!TestId)/.test(method)) addWord(found, first);
    else if (/^(first|last|nth)$/.test(method))
      found.position = method === 'last' || Number(first) < 0 ? 'end' : 'start';
    else if (/^(and|or|within|locator)$/.test(method)) found.opaque = `${method}()`;
  }
  return found;
}

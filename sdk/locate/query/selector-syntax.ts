// The part of Playwright's selectors that scripts and agents use. https://playwright.dev/docs/other-locators
import type { Query } from '../../model/query.js';

export interface Words {
  value: string;
  exact: boolean;
}

export type Part =
  | { kind: 'css' | 'xpath'; value: string }
  | ({ kind: 'text' | 'label' | 'hasText' } & Words)
  | ({ kind: 'role'; role: string } & Words)
  | ({ kind: 'attribute'; name: string } & Words)
  | { kind: 'visible' }
  | { kind: 'nth'; index: number };

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const WHOLLY_QUOTED = new RegExp(`^(${QUOTED})$`, 's');
const PSEUDO = new RegExp(String.raw`:(has-text|text-is|text)\((${QUOTED})\)|:visible\b`, 's');
const CALL = new RegExp(String.raw`^\.?(\w+)\((${QUOTED}|-?\d+)?(?:\s*,\s*\{((?:${QUOTED}|[^"'{}])*)\})?\)`, 's');
const ATTRIBUTES: Record<string, string | undefined> = {
  getByPlaceholder: 'placeholder',
  getByAltText: 'alt',
  getByTitle: 'title',
  getByTestId: 'data-testid',
};
const TAGS =
  'a article aside body button canvas dd details dialog div dl dt em fieldset figure footer form h[1-6] header html i iframe ' +
  'img input label legend li main nav ol option output p pre code section select small span strong b summary svg table ' +
  'tbody td textarea tfoot th thead title tr ul video meta';
const STARTS_AS_CSS = new RegExp(String.raw`^(${TAGS.replaceAll(' ', '|')}|[a-z]+(-[a-z\d]+)+)($|[\s.#[:>+~,])`);

const unquote = (text: string): string => text.slice(1, -1).replace(/\\(.)/gs, '$1');

const wordsOf = (text: string): Words =>
  WHOLLY_QUOTED.test(text) ? { value: unquote(text), exact: true } : { value: text, exact: false };

/** False for what reads as a person's words, such as "Sign in". */
export const readsAsSelector = (text: string): boolean =>
  /^([#.][\p{L}_\\-]|[[*]|:[a-z]|\(*\/\/|["']|(css|xpath|text|role|id|data-test[\w-]*)=|(page\.)?(getBy\w+|locator)\()/u.test(
    text,
  ) || STARTS_AS_CSS.test(text);

export const isWorded = ({ selector, text, match }: Query): boolean =>
  !selector && (match ? !readsAsSelector(match) : !!text);

function cssParts(css: string): Part[] {
  const pseudo = PSEUDO.exec(css);
  if (!pseudo) return [{ kind: 'css', value: css }];
  const [whole, name, quoted = ''] = pseudo;
  const before = css.slice(0, pseudo.index);
  const parts: Part[] = [{ kind: 'css', value: /(^|[\s>])$/.test(before) ? `${before}*` : before }];
  parts.push(name ? { kind: 'hasText', value: unquote(quoted), exact: name === 'text-is' } : { kind: 'visible' });
  const rest = css.slice(pseudo.index + whole.length);
  if (PSEUDO.exec(rest)?.index === 0) return [...parts, ...cssParts(rest).slice(1)];
  if (/^\s*[>+~,]|^\S/.test(rest)) throw new Error(`Only a space and a descendant may follow ${whole}.`);
  return rest.trim() ? [...parts, ...cssParts(rest.trim())] : parts;
}

function engineParts(text: string): Part[] {
  const [, engine, value = ''] = /^(css|xpath|text|role|nth|visible|id|data-test[\w-]*)=(.*)$/s.exec(text) ?? [];
  if (!engine) {
    if (/^(\(*\/\/|\.\.)/.test(text)) return [{ kind: 'xpath', value: text }];
    return WHOLLY_QUOTED.test(text) ? [{ kind: 'text', ...wordsOf(text) }] : cssParts(text);
  }
  if (engine === 'css') return cssParts(value);
  if (engine === 'xpath') return [{ kind: 'xpath', value }];
  if (engine === 'text') return [{ kind: 'text', ...wordsOf(value) }];
  if (engine === 'nth' && /^-?\d+$/.test(value)) return [{ kind: 'nth', index: Number(value) }];
  if (engine === 'visible' && value === 'true') return [{ kind: 'visible' }];
  if (/^(id|data-)/.test(engine)) return [{ kind: 'attribute', name: engine, ...wordsOf(value), exact: true }];
  const [, role, name, flag] =
    new RegExp(String.raw`^([a-z]+)(?:\[name=(${QUOTED})([is])?\])?$`, 's').exec(value) ?? [];
  if (engine !== 'role' || !role) throw new Error(`Heal does not know ${text}.`);
  return [{ kind: 'role', role, value: name ? unquote(name) : '', exact: flag !== 'i' }];
}

function callParts(method: string, argument: string, options: string): Part[] {
  const name = new RegExp(String.raw`\bname:\s*(${QUOTED})`, 's').exec(options);
  const others = options.replace(name?.[0] ?? '', '');
  if (/\w/.test(others.replace(/\bexact:\s*(true|false)/, ''))) throw new Error('Heal knows only "name" and "exact".');
  const words = { value: unquote(argument), exact: /\btrue\b/.test(others) };
  const attribute = Object.hasOwn(ATTRIBUTES, method) && ATTRIBUTES[method];
  if (attribute) return [{ kind: 'attribute', name: attribute, ...words, exact: words.exact || /Id$/.test(method) }];
  if (method === 'getByRole') return [{ kind: 'role', role: words.value, ...words, value: unquote(name?.[1] ?? '') }];
  if (method === 'getByText') return [{ kind: 'text', ...words }];
  if (method === 'getByLabel') return [{ kind: 'label', ...words }];
  if (method === 'locator') return parseSelector(words.value);
  const index = method === 'nth' ? Number(argument) : method === 'first' ? 0 : method === 'last' ? -1 : NaN;
  if (Number.isNaN(index)) throw new Error(`Heal does not know ${method}().`);
  return [{ kind: 'nth', index }];
}

/** Throws for what it does not know, since ignoring a part could match another element. */
export function parseSelector(selector: string): Part[] {
  let rest = selector.trim().replace(/^page\.(?=getBy|locator\()/, '');
  if (!/^(getBy\w+|locator)\(/.test(rest)) {
    const pieces = rest.match(new RegExp(`(?:${QUOTED}|(?!>>).)+`, 'gs')) ?? [];
    if (!pieces.length) throw new Error('It is empty.');
    return pieces.flatMap((piece) => engineParts(piece.replace(/^>/, '').trim()));
  }
  const parts: Part[] = [];
  while (rest) {
    const [whole, method = '', argument = '', options = ''] = CALL.exec(rest) ?? [];
    if (!whole) throw new Error(`Heal cannot read ${rest.slice(0, 60)}.`);
    parts.push(...callParts(method, argument, options));
    rest = rest.slice(whole.length);
  }
  return parts;
}

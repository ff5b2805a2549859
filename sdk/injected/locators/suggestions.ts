// Locators for an element, in the order in which a person would try them.
import { lineage } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import { roleOf } from '../../dom/role.js';
import { matchesText } from '../../dom/text.js';
import { hostOf } from '../../dom/tree.js';
import { TEXT_LIMIT, type Reader } from '../../fingerprint/reader.js';
import { cssString } from '../../fingerprint/selectors.js';
import { isGenerated, isStableId } from '../../fingerprint/stability.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import { MASK } from '../../secrets/redactor.js';
import type { Call, Recognised, Word } from './wire.js';

const LONGEST_TEXT = 60;
const SCOPE_DEPTH = 12;
const LANDMARKS = /^((alert)?dialog|form|region|navigation|banner|contentinfo|complementary|tabpanel|menu|toolbar)$/;
const ROWS = /^(row|listitem|article)$/;
/** A page has few of these, so the role alone may do. */
const RARE_ROLES = /^((alert)?dialog|alert|status|searchbox|progressbar|tooltip)$/;

const call = (method: string, ...args: unknown[]): Call => ({ method, args });
const css = (selector: string): Call => call('locator', selector);
const isUsable = (text = ''): boolean => !!text && text.length < TEXT_LIMIT && !text.includes(MASK);

interface Ways {
  /** By what a person sees, or by a test id. */
  named: Call[];
  /** By its markup. */
  marked: Call[];
  /** By its kind, which needs a scope. */
  general: Call[];
}

function waysTo(element: Element, reader: Reader, ignoreText: boolean): Ways {
  const { tag, name: given = '', text = '', part, attributes = {} } = reader.identityOf(element);
  const role = roleOf(element);
  const isField = element.matches('input, select, textarea');
  const isChecked = ignoreText && !isField && !element.matches('[aria-label], [aria-labelledby]');
  const name = part || isChecked || !isUsable(given) ? '' : given;
  const exactly = (method: string, value = ''): Call | false => isUsable(value) && call(method, value, { exact: true });
  const byAttribute = (key: string): Call =>
    css(`${key === 'name' ? tag : ''}[${CSS.escape(key)}=${cssString(attributes[key] ?? '')}]`);
  const keys = Object.keys(attributes).filter((key) => isUsable(attributes[key]));
  const testIds = keys.filter((key) => reader.testIds.includes(key));
  const named = [
    role && name && call('getByRole', role, { name, exact: true }),
    // Playwright's names take in the glyphs of icon fonts.
    role && name && call('getByRole', role, { name }),
    (isField || element.hasAttribute('aria-label')) && exactly('getByLabel', name),
    ...testIds.flatMap((key) => [call('getByTestId', attributes[key]), byAttribute(key)]),
    exactly('getByPlaceholder', attributes.placeholder),
    !ignoreText && text.length <= LONGEST_TEXT && exactly('getByText', text),
    !ignoreText && exactly('getByAltText', attributes.alt),
    !ignoreText && exactly('getByTitle', attributes.title),
    role && RARE_ROLES.test(role) && call('getByRole', role),
  ];
  const dataKeys = keys.filter(
    (key) => key.startsWith('data-') && !testIds.includes(key) && !isGenerated(attributes[key] ?? ''),
  );
  const marked = [
    isStableId(element.id) && css(`#${CSS.escape(element.id)}`),
    keys.includes('name') && byAttribute('name'),
    // The last classes of an element tend to be its most specific.
    ...reader
      .classesOf(element)
      .flatMap((one) => (element.classList.contains(one) ? css(`.${CSS.escape(one)}`) : []))
      .reverse()
      .slice(0, 3),
    ...keys
      .filter(
        (key) => /^(data-|href$|value$)/.test(key) && !testIds.includes(key) && !isGenerated(attributes[key] ?? ''),
      )
      .filter((key) => !ignoreText || attributes[key] !== text)
      .slice(0, 2)
      .map(byAttribute),
    // A day in a calendar has its date in several attributes.
    !ignoreText &&
      dataKeys.length > 1 &&
      css(
        dataKeys
          .slice(0, 4)
          .map((key) => byAttribute(key).args[0])
          .join(''),
      ),
  ];
  const kept = (calls: (Call | false | '' | undefined)[]): Call[] => calls.filter((one) => !!one);
  return {
    named: kept(named),
    marked: kept(marked),
    general: kept([role && call('getByRole', role), css(CSS.escape(tag))]),
  };
}

/** Child by child from the nearest id. Playwright's CSS goes through shadow roots. */
function pathTo(element: Element): string {
  if (isStableId(element.id) && !hostOf(element)) return `#${CSS.escape(element.id)}`;
  const parent = element.parentElement ?? hostOf(element);
  const tag = CSS.escape(element.localName);
  if (!parent || element.localName === 'body') return tag;
  const siblings = [...(element.parentNode?.children ?? [])].filter((one) => one.localName === element.localName);
  return `${pathTo(parent)} > ${tag}${siblings.length > 1 ? `:nth-of-type(${siblings.indexOf(element) + 1})` : ''}`;
}

/** The ways to say "the row with this text", for the nearest elements that have it. */
function rowsWith(text: string, around: readonly Element[], reader: Reader): Call[][] {
  const shows = (node: Element): boolean =>
    matchesText((node as Partial<HTMLElement>).innerText ?? '', text, { ignoreCase: true });
  const holders = around.filter(shows).slice(0, 3);
  const row = holders.find((node) => ROWS.test(roleOf(node) ?? ''));
  const kinds = row
    ? [call('getByRole', roleOf(row))]
    : holders.flatMap((node) => reader.classesOf(node).slice(0, 1)).map((name) => css(`.${CSS.escape(name)}`));
  return kinds.slice(0, 2).map((kind) => [kind, call('filter', { hasText: text })]);
}

export interface SuggestionOptions {
  reader: Reader;
  fingerprint: Fingerprint;
  ignoreText: boolean;
  /** The texts by which the old locator picked the element's row. */
  rowWords: Word[];
}

export function suggest(
  element: Element,
  { reader, fingerprint, ignoreText, rowWords }: SuggestionOptions,
): Pick<Recognised, 'locators' | 'scopes'> {
  const { named, marked, general } = waysTo(element, reader, ignoreText);
  const around = lineage(element).slice(1, -2).slice(0, SCOPE_DEPTH);
  const ways = around.map((node) => ({ node, ...waysTo(node, reader, !isControl(node)) }));
  const inside = (scopes: Call[][], calls: Call[]): Call[][] =>
    calls.flatMap((one) => scopes.map((scope) => [...scope, one]));
  const rowsOf = (texts: string[]): Call[][] =>
    texts.filter(isUsable).flatMap((text) => rowsWith(text, around, reader));

  const askedRows = rowsOf(rowWords.flatMap(({ text, flags }) => (flags === undefined ? text : [])));
  const { row = '', caption = '' } = fingerprint.context ?? {};
  const ownRows = rowsOf([row, caption].filter((text) => !ignoreText || !fingerprint.text?.includes(text)));
  const areas = ways
    .flatMap(({ node, named, marked, general }) => {
      const isLandmark = LANDMARKS.test(roleOf(node) ?? '');
      const byId = isStableId(node.id) ? marked.slice(0, 1) : [];
      return [...named.slice(0, 1), ...(isLandmark ? general.slice(0, 1) : []), ...byId];
    })
    .slice(0, 3)
    .map((one) => [one]);
  const wrappers = ways.flatMap(({ marked }) => marked.slice(0, 1).map((one) => [one])).slice(0, 4);
  // In a row, "the checkbox" says more than any of its markup.
  const unnamed = [...general.slice(0, -1), ...marked.slice(0, 2), ...general.slice(-1)];
  const locators = [
    ...inside(askedRows, [...named, ...unnamed]),
    ...inside([[]], named),
    ...inside([...ownRows, ...areas], named.slice(0, 2)),
    ...inside([[]], marked),
    ...inside([...ownRows, ...areas], unnamed),
    ...inside(wrappers, [...named.slice(0, 1), ...marked.slice(0, 1), ...general]),
    [css(pathTo(element))],
  ];
  const scopes = [{ node: element, named, marked, general }, ...ways].flatMap(({ node, named, marked, general }) => [
    ...(node === element || isControl(node) ? named.filter(({ method }) => method === 'getByTestId') : named),
    ...(roleOf(node) ? general.slice(0, 1) : []),
    ...marked,
  ]);
  return { locators, scopes };
}

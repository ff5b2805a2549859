import { parse } from 'css-what';
import { partsOf, wordsOf, type Locator } from '../../model/locator.js';
import { NotConvertible } from './conversion.js';

const MAX_LOCATOR_LENGTH = 10_000;
const JQUERY_ONLY = /:(contains\(|eq\(|(first|last|visible|hidden)(?![\w-]))/;

const withoutStrings = (selector: string): string => selector.replace(/"[^"]*"|'[^']*'/g, '0');

function isCss(selector: string): boolean {
  try {
    const bare = withoutStrings(selector.replace(/\\./g, 'x'));
    return (
      parse(selector).length > 0 && !JQUERY_ONLY.test(bare) && !/^[>+~]|[>+~,]$|[>+~]\s*[>+~]|[#.]\d/.test(bare.trim())
    );
  } catch {
    return false;
  }
}

/** Without a browser, only the common slips show. The rest fail when the step runs. */
function isXPath(path: string): boolean {
  const bare = withoutStrings(path).trim();
  const open: string[] = [];
  for (const sign of bare.replace(/[^()[\]]/g, '')) {
    if ('(['.includes(sign)) open.push(sign);
    else if (open.pop() !== (sign === ')' ? '(' : '[')) return false;
  }
  return !open.length && !/["']|\/\[|\[\s*[[\]]|\/\/\/|[/@|=]$/.test(bare) && bare !== '';
}

/** Throws for a locator that no browser can use. */
export function checked<Checked extends Locator>(locator: Checked): Checked {
  for (const { kind, value } of partsOf(locator)) {
    if (value.length > MAX_LOCATOR_LENGTH)
      throw new NotConvertible(`Its locator is longer than ${MAX_LOCATOR_LENGTH} characters.`);
    const sample = value.replace(/\$\{[^${}]*\}/g, 'x');
    if (!sample.trim()) throw new NotConvertible('Its locator is empty.');
    if (kind === 'xpath' && !isXPath(sample)) throw new NotConvertible(`${value} is not valid XPath.`);
    if ((kind === 'css' || kind === 'pierce') && !isCss(sample)) throw new NotConvertible(`${value} is not valid CSS.`);
  }
  return locator;
}

/** Those that `make` can give. */
export const usable = <From>(all: readonly From[], make: (one: From) => Locator): Locator[] =>
  all.flatMap((one) => {
    try {
      return [checked(make(one))];
    } catch (error) {
      if (error instanceof NotConvertible) return [];
      throw error;
    }
  });

/** What a tester would call the element: its words where a locator has them. */
export function nameFor(locators: readonly Locator[]): string {
  const last = locators.flatMap((locator) => partsOf(locator).slice(-1));
  const words = locators.map(wordsOf).find(Boolean);
  return (words ? `'${words}'` : (last[0]?.value ?? '')).replaceAll('$${', '${');
}

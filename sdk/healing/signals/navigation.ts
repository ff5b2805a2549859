import { matchesPattern, routePattern } from '../../model/url.js';
import type { Signal } from './signal.js';

function leadsTo(address: string, pattern: string, page: string): boolean {
  try {
    return !address.startsWith('//') && matchesPattern(new URL(address, page).href, pattern);
  } catch {
    return false;
  }
}

export const navigation: Signal = ({ recorded, reader }, { identity, element }) => {
  const { page: pageThen, leadsTo: next } = recorded.navigation ?? {};
  const hasAddress = /^https?:/.test(reader.page.URL);
  const page = hasAddress ? reader.page.URL : 'http://localhost/';
  // The app may be served from another folder than at recording.
  const route = routePattern(page);
  const otherPage = hasAddress && !!pageThen && !route.endsWith(pageThen) && !pageThen.endsWith(route);

  const { href, formaction } = identity.attributes ?? {};
  const submits = identity.kind === 'press' && (element as Partial<HTMLButtonElement>).type === 'submit';
  const address = href ?? formaction ?? (submits && element.closest('form')?.getAttribute('action'));
  // Where the address is unchanged, this would only count it a second time.
  if (!next || !address || next === pageThen || (href && href === recorded.attributes?.href)) return { otherPage };
  // All of a form's submit buttons lead to its address.
  return { otherPage, leadsToSamePage: leadsTo(address, next, page) && (href || formaction ? 1 : 0.4) };
};

import { matchesPattern, routePattern } from '../../model/url.js';
import type { Signal } from './signal.js';

function leadsTo(url: string, pattern: string, page: string): boolean {
  try {
    return !url.startsWith('//') && matchesPattern(new URL(url, page).href, pattern);
  } catch {
    return false;
  }
}

export const navigation: Signal = ({ recorded, reader }, { identity, element }) => {
  const { page: pageThen, leadsTo: next } = recorded.navigation ?? {};
  const hasUrl = /^https?:/.test(reader.page.URL);
  const page = hasUrl ? reader.page.URL : 'http://localhost/';
  // The app may be served from another folder than at recording.
  const route = routePattern(page);
  const otherPage = hasUrl && !!pageThen && !route.endsWith(pageThen) && !pageThen.endsWith(route);

  const { href, formaction } = identity.attributes ?? {};
  const submits = identity.kind === 'press' && (element as Partial<HTMLButtonElement>).type === 'submit';
  const url = href ?? formaction ?? (submits && element.closest('form')?.getAttribute('action'));
  // Where the URL is unchanged, this would only count it a second time.
  if (!next || !url || next === pageThen || (href && href === recorded.attributes?.href)) return { otherPage };
  // All of a form's submit buttons lead to its URL.
  return { otherPage, leadsToSamePage: leadsTo(url, next, page) && (href || formaction ? 1 : 0.4) };
};

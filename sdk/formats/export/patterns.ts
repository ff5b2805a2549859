import { escapePattern } from '../../util/escape-pattern.js';

// Regular expressions that JavaScript and Python read alike.

/** What comes before and after the URL's own text, and how that text is written, as `matchesPattern` reads it. */
export function urlPattern(pattern: string): {
  text: string;
  before: string;
  after: string;
  escape(text: string): string;
} {
  const [path = '', fragment] = pattern.split('#');
  const rest = fragment === undefined ? (path.includes('?') ? '(#|$)' : '/?([?#]|$)') : '/?(\\?|$)';
  return {
    text: /[?#]/.test(pattern) ? pattern : pattern.replace(/\/$/, ''),
    before: /^[a-z]+:\/\//i.test(pattern) ? '^' : '://[^/]+',
    after: rest,
    escape: (text) =>
      escapePattern(text)
        .replaceAll('=\\*', '=[^#]*')
        .replaceAll('\\*', '[^/]*')
        .replace('#', path.includes('?') ? '#' : '(\\?[^#]*)?#'),
  };
}

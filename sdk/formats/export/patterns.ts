import { escapePattern } from '../../util/escape-pattern.js';

// Regular expressions that JavaScript and Python read alike.

/** What comes before and after the URL's own text, and how that text is written, as `matchesPattern` reads it. */
export function urlPattern(pattern: string): {
  text: string;
  /** The base URL's folder may stand before it. */
  isPath: boolean;
  before: string;
  after: string;
  escape: (text: string) => string;
} {
  const [path = '', fragment] = pattern.split('#');
  const rest = fragment === undefined ? (path.includes('?') ? '(#|$)' : '/?([?#]|$)') : '/?(\\?|$)';
  const isPath = !/^[a-z]+:\/\//i.test(pattern);
  return {
    text: /[?#]/.test(pattern) ? pattern : pattern.replace(/\/$/, ''),
    isPath,
    before: isPath ? '://[^/]+' : '^',
    after: rest,
    escape: (text) =>
      escapePattern(text)
        .replaceAll('=\\*', '=[^#]*')
        .replaceAll('\\*', '[^/]*')
        .replace('#', path.includes('?') ? '#' : '(\\?[^#]*)?#'),
  };
}

// An element that an agent has checked to be gone never gains a fingerprint, so its query is all there is.
import { parseSelector, readsAsSelector, type Part } from '../../../locate/query/selector-syntax.js';
import { DIRECTIONS, type Query } from '../../../model/query.js';
import { NotExportable } from '../arguments.js';
import type { Code } from './dialect.js';
import type { Scope } from './scope.js';

const BY_WORDS = ['getByText', 'getByLabel', 'getByPlaceholder', 'getByTitle', 'getByAltText'];
const BY_ATTRIBUTE: Record<string, string | undefined> = {
  placeholder: 'getByPlaceholder',
  alt: 'getByAltText',
  title: 'getByTitle',
};

function withPart(root: Code, part: Part, scope: Scope): Code {
  const { call, data } = scope.dialect;
  if (part.kind === 'visible') return call(root, 'filter', [], { visible: data(true) });
  if (part.kind === 'nth') return call(root, 'nth', [String(part.index)]);
  if (!('exact' in part)) return call(root, 'locator', [scope.text(`${part.kind}=${part.value}`)]);
  const [words, exact] = [scope.text(part.value), part.exact ? data(true) : undefined];
  switch (part.kind) {
    case 'role':
      return call(root, 'getByRole', [data(part.role)], part.value ? { name: words, exact } : {});
    case 'hasText': {
      const hasText = exact ? scope.pattern(part.value, { before: '^\\s*', after: '\\s*$' }) : words;
      return call(root, 'filter', [], { hasText });
    }
    case 'attribute': {
      const method = BY_ATTRIBUTE[part.name];
      if (method) return call(root, method, [words], { exact });
      return call(root, 'locator', [scope.text(`[${part.name}=${JSON.stringify(part.value)}]`)]);
    }
    default:
      return call(root, part.kind === 'text' ? 'getByText' : 'getByLabel', [words], { exact });
  }
}

function partsIn(selector: string): Part[] {
  try {
    return parseSelector(selector);
  } catch {
    throw new NotExportable(`${selector} is not a valid selector.`);
  }
}

export const selectorOf = ({ selector, match }: Query): string | undefined =>
  selector ?? (match && readsAsSelector(match) ? match : undefined);

/** All that the query can mean. Where in doubt it takes more, so that a check for absence does not pass wrongly. */
export function matchesOfQuery(query: Query, scope: Scope): Code {
  const { call, data, reserved } = scope.dialect;
  const { match, role, index } = query;
  if (query.ref || DIRECTIONS.some((direction) => query[direction]))
    throw new NotExportable('It names its element by a ref or a position. Give it a selector or a text.');
  const selector = selectorOf(query);
  // "details" and "sign-in" are both CSS and words.
  const words = query.text ?? (!selector || /^[a-z][\p{L}\p{N} ,.!?'-]*$/u.test(selector) ? match : undefined);
  const method = (name: string): string => (reserved.has(name) ? `${name}_` : name);

  const selected = selector && partsIn(selector).reduce((root, part) => withPart(root, part, scope), 'page');
  const ways = words ? BY_WORDS.map((by) => call('page', by, [scope.text(words)])) : [];
  const ofRole = role && call('page', 'getByRole', [data(role)], { includeHidden: data(true) });
  const narrowed = (all: Code, text: string): Code =>
    call(call(all, 'filter', [], { hasText: scope.text(text) }), method('or'), [
      call(all, method('and'), [ways.reduce((one, other) => call(one, method('or'), [other]))]),
    ]);
  const kind = selected && ofRole ? call(selected, method('and'), [ofRole]) : (selected ?? ofRole);
  const [first, ...others] =
    kind && words && (query.text || !selected) ? [narrowed(kind, words)] : [kind || [], ways].flat();
  if (!first) throw new NotExportable('Its query has neither a selector, a text nor a role.');
  const all = others.reduce((one, other) => call(one, method('or'), [other]), first);
  return index === undefined ? all : call(all, 'nth', [String(index)]);
}

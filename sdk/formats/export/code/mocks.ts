import { expand, variablesIn } from '../../../model/variables.js';
import { escapePattern } from '../../../util/escape-pattern.js';
import type { ForAgents } from '../arguments.js';
import type { Code } from './dialect.js';
import type { StepWriter } from './step-writer.js';

const globSource = (glob: string): string =>
  glob.replace(/\/\*\*\/|\*+|\{[^{}]*\}|[^*{/]+|./gs, (token) => {
    if (token === '/**/') return '/(.*/)?';
    if (token.startsWith('*')) return token === '*' ? '[^/]*' : '.*';
    const isChoice = token.length > 1 && token.startsWith('{');
    return isChoice ? `(${token.slice(1, -1).split(',').map(escapePattern).join('|')})` : escapePattern(token);
  });

/** As `matchesRoute` reads it. Playwright's own globs would miss a URL with a query, and a path on another origin. */
const urlsOf = (pattern: string, { scope }: StepWriter): Code =>
  scope.pattern(pattern, {
    before: pattern.startsWith('/') ? '^https?://[^/]+' : '^',
    after: '(\\?.*)?$',
    escape: globSource,
  });

const inLowerCase = (headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

function typeOf(body: string): string {
  try {
    // A digit is valid both inside a string and in the place of a value.
    JSON.parse(expand(body, Object.fromEntries(variablesIn(body).map((name) => [name, '1']))));
    return 'application/json';
  } catch {
    return 'text/plain; charset=utf-8';
  }
}

/** A pattern such as ** fits other sites' requests too, and those get no secret. */
function sendOn(changed: Record<string, string>, removed: readonly string[], writer: StepWriter): Code {
  const { dialect, scope, value, data } = writer;
  const open = Object.entries(changed).filter(([, text]) => !scope.secretsIn(text).length);
  const [secret] = Object.values(changed).flatMap((text) => scope.secretsIn(text));
  const url = dialect.property(dialect.property('route', 'request'), 'url');
  const headers = secret
    ? dialect.either(writer.mayGet(secret, url), value(changed), value(Object.fromEntries(open)))
    : value(changed);
  return scope.helper('sendOn', 'route', headers, data(removed.map((name) => name.toLowerCase())));
}

export const MOCKS = {
  route({ pattern, method, abort, requestHeaders, removeRequestHeaders, ...mock }, writer) {
    const { act, context, dialect, text, value, data } = writer;
    const { status = 200, body = '', contentType } = mock;
    const headers = {
      'content-type': typeOf(body),
      ...inLowerCase(mock.headers),
      ...(contentType && { 'content-type': contentType }),
    };
    const answer = abort
      ? dialect.call('route', 'abort')
      : (requestHeaders ?? removeRequestHeaders)
        ? sendOn(inLowerCase(requestHeaders), removeRequestHeaders ?? [], writer)
        : dialect.call('route', 'fulfill', [], {
            status: data(status),
            headers: value(headers),
            body: [204, 205, 304].includes(status) ? undefined : text(body),
          });
    const sentWith = dialect.property(dialect.property('route', 'request'), 'method');
    const wanted = method && text(variablesIn(method).length ? method : method.toUpperCase());
    const handler = wanted
      ? dialect.either(dialect.equals(sentWith, wanted), answer, dialect.call('route', 'fallback'))
      : answer;
    const urls = urlsOf(pattern, writer);
    return [
      ...(abort || status >= 400 ? [dialect.statement(dialect.call('app', 'allowFailures', [urls]))] : []),
      act(context, 'route', [urls, dialect.callback('route', handler)]),
    ];
  },
  unroute: ({ pattern }, writer) =>
    pattern
      ? writer.act(writer.context, 'unroute', [urlsOf(pattern, writer)])
      : writer.act(writer.context, 'unrouteAll'),
  setOffline: ({ offline }, { act, context, data }) => act(context, 'setOffline', [data(offline)]),
} satisfies ForAgents<StepWriter, Code | Code[]>;

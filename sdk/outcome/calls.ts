// From a request or a message to the calls in it, and from its answer to a yes or a no.
import { looksLikeId } from '../model/url.js';
import { decoded } from '../secrets/url-masking.js';
import { fieldOf, fieldsOf, fromEntries, isObject, type Field } from './fields.js';
import type { Endpoint } from './operations.js';
import { nameWords } from './values.js';

export interface Answer {
  refused: boolean;
  status: number;
  /** Its body is a list of records, as that of a read is. */
  isList?: boolean;
}

/** One call to a server. It holds the app's data, so it stays in memory. */
export interface Call extends Endpoint {
  /** By its name and shape. An app may well keep its own data under `/logs`, so `telemetry` is only a guess. */
  role: 'write' | 'read' | 'telemetry';
  /** The parts of its path, unmasked. */
  segments: string[];
  fields: Field[];
  /** Its body could not be read as fields, so a value that is not found may still be in it. */
  opaque: boolean;
  isForm: boolean;
  /** It goes to another site than the app's. */
  foreign: boolean;
  hasIdempotencyKey: boolean;
  /** Unset while it is open. `status` is 0 where it got none. */
  answer?: Answer | 'unknown';
}

export interface Sent {
  /** `WS` for a message. */
  method: string;
  url: string;
  /** As `parseBody` gives it. */
  data: unknown;
}

const TELEMETRY = /^(analytics|telemetry|collect|track|beacon|metrics|rum|sentry|envelope|vitals|pageviews?)$/;
const MAYBE_TELEMETRY = /^(events?|logs?|logger|stats|activity|audit|ingest|insights|tracking|presence|errors)$/;
const READ =
  /^(get|list|search|query|queries|find|fetch|read|load|lookup|suggest|autocomplete|validate|preview|filter|poll|count|refresh|token|csrf|ping|pong|heartbeat|keepalive)$/;
const OPERATION_KEYS = ['action', '_action', 'intent', 'op', 'operation', 'cmd', 'command', 'handler'];
const MESSAGE_KEYS = ['method', 'type', 'event', 'msg', 'target'];

export const isIdentifier = (value: unknown): value is string =>
  typeof value === 'string' && /^[a-z_$][a-z_$.,:/-]{0,59}\d?$/i.test(value) && !looksLikeId(value);

/** The mutation's first field, which is the server's own name for it. Empty for a query. */
function graphQlOperation(query: unknown): string | undefined {
  if (typeof query !== 'string' || !/^\s*(#|{|(query|mutation|subscription|fragment)\b)[^]*}\s*$/.test(query))
    return undefined;
  return /(?:^|[}\n])\s*mutation\b[^{]*{\s*(?:\w+\s*:\s*)?(\w+)/.exec(query.slice(0, 20_000))?.[1] ?? '';
}

function operationIn(data: unknown, query: Record<string, unknown>, isMessage: boolean): string | undefined {
  const named = { ...query, ...(isObject(data) && data) };
  const graphQl = graphQlOperation(named.query ?? (isObject(named.payload) && named.payload.query));
  if (graphQl !== undefined) return graphQl || 'query';
  const isCall = isMessage || 'params' in named || 'jsonrpc' in named;
  const values = ['operationName', ...OPERATION_KEYS, ...(isCall ? MESSAGE_KEYS : [])].map((key) => named[key]);
  // SvelteKit names a form's action as `?/create`, and Socket.IO an event as the first item of a list.
  const action = Object.keys(query).find((key) => key.startsWith('/'));
  return [...values, action?.slice(1), isMessage && named[0]].find(isIdentifier);
}

function roleOf(method: string, segments: string[], operation: string | undefined, data: unknown): Call['role'] {
  if (!/^(POST|WS)$/.test(method)) return /^(GET|HEAD|OPTIONS)$/.test(method) ? 'read' : 'write';
  const name = operation ?? segments.at(-1) ?? '';
  const verbs = [nameWords(name)[0], nameWords(name.replace(/.*[.:/]/, ''))[0]];
  if (verbs.some((verb) => READ.test(verb ?? '')) || /(search|query)$/i.test(name)) return 'read';
  const isEvent = method === 'POST' && isObject(data) && ['event', 'events', 'eventName'].some((key) => key in data);
  const words = nameWords(`${segments.join('/')} ${operation ?? ''}`);
  const isNamed =
    words.some((word) => TELEMETRY.test(word)) || nameWords(name).some((word) => MAYBE_TELEMETRY.test(word));
  return isEvent || isNamed ? 'telemetry' : 'write';
}

const isBatch = (data: unknown): data is unknown[] =>
  Array.isArray(data) &&
  data.length > 0 &&
  data.every((item) => isObject(item) && ('jsonrpc' in item || 'variables' in item || 'query' in item));

/** One for each operation of a batch. */
export function callsIn(
  { method, url, data }: Sent,
  facts: Pick<Call, 'opaque' | 'isForm' | 'foreign' | 'hasIdempotencyKey'>,
): Call[] {
  const { pathname, searchParams } = new URL(url);
  const segments = pathname.split('/').filter(Boolean).map(decoded);
  const path = segments.map((part) => (isIdentifier(part) && !part.includes('/') ? part : '*')).join('/');
  const query = method === 'WS' ? {} : fromEntries(searchParams);
  const inUrl = method === 'WS' ? [] : [...fieldsOf(query), ...segments.map((part) => fieldOf('path', part))];
  return (isBatch(data) ? data : [data]).map((body) => {
    const operation = operationIn(body, query, method === 'WS');
    // Forms know only POST, so they name another method in a field.
    const named = isObject(body) && /^(put|patch|delete)$/i.exec(String(body._method))?.[0].toUpperCase();
    return {
      ...facts,
      request: `${named || method} /${path}`,
      ...(operation && { operation }),
      role: facts.isForm && method === 'POST' ? 'write' : roleOf(method, segments, operation, body),
      segments,
      fields: [...fieldsOf(body), ...inUrl],
    };
  });
}

const isSet = (value: unknown): boolean =>
  isObject(value) ? Object.keys(value).length > 0 : !!value && value !== '$undefined';

/** Whether an answer's body says no. Further in, a record may hold an `error` or a `status` of its own. */
export function isRefusal(data: unknown, depth = 0): boolean {
  if (!isObject(data) || depth > 3) return false;
  if (Array.isArray(data)) return !depth && data.some((item) => item === 'error' || isRefusal(item));
  if (data.ok === false || data.success === false || isSet(data.errors) || isSet(data.userErrors)) return true;
  const says = [data.status, data.type, data.result].some((word) =>
    /^(error|fail|failure)$/i.test(isIdentifier(word) ? word : ''),
  );
  if (!depth && (says || isSet(data.error))) return true;
  return Object.entries(data).some(
    ([key, inner]) => (depth > 0 || /^(data|result|payload)$/.test(key)) && isRefusal(inner, depth + 1),
  );
}

/** Whether an answer holds a list of records, as that of a read does. */
export const holdsList = (data: unknown, depth = 0): boolean =>
  Array.isArray(data)
    ? isObject(data[0])
    : isObject(data) && depth < 3 && Object.values(data).some((inner) => holdsList(inner, depth + 1));

export const isRefused = ({ answer }: Call): boolean => typeof answer === 'object' && answer.refused;

/** Whether the call goes to a recorded endpoint. */
export function goesTo(call: Call, { request, operation }: Endpoint): boolean {
  const [method = '', ...parts] = request.split('/').filter(Boolean);
  return (
    call.request.startsWith(method) &&
    call.operation === operation &&
    parts.length === call.segments.length &&
    parts.every((part, index) => part === '*' || part === call.segments[index])
  );
}

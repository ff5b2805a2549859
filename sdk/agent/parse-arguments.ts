import type * as z from 'zod/mini';
import type { CommandDefinition } from '../commands/command.js';
import { usageError } from '../model/problem.js';
import { describeQuery, DIRECTIONS, queryFrom, querySchema, type Query } from '../model/query.js';
import { parseWith, pathText } from '../model/schema-errors.js';
import { isTarget, targetSchema, type Target } from '../model/target.js';
import { readsAsSelector } from '../locate/query/selector-syntax.js';
import { isRecord, tidyKeys, type Args } from './args.js';

const QUERY_KEYS = ['ref', 'selector', 'text', 'role', 'index', 'partial', 'field', ...DIRECTIONS];
const OTHER_SPELLINGS: Record<string, string | undefined> = { toLeftOf: 'leftOf', toRightOf: 'rightOf' };

export function holdsTarget(schema: z.core.$ZodType): boolean {
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return schema === targetSchema || (!!innerType && holdsTarget(innerType));
}

/** A command line has only text, and a script may write a number where text is meant. */
function coerced(schema: z.core.$ZodType | undefined, value: unknown): unknown {
  const fits = (one: unknown): boolean => !schema || (schema as z.ZodMiniType).safeParse(one).success;
  if (fits(value)) return value;
  const others: unknown[] = typeof value === 'number' || typeof value === 'boolean' ? [String(value)] : [];
  try {
    if (typeof value === 'string') others.push(JSON.parse(value));
  } catch {
    // It is plain text.
  }
  if (value === null) others.push(undefined);
  const readings = [...others, [value], ...others.map((other) => [other])];
  const at = readings.findIndex(fits);
  return at < 0 ? value : readings[at];
}

export function parseArguments<Schema extends z.ZodMiniObject>(
  name: string,
  input: Schema,
  args: Args,
): z.output<Schema> {
  const shapeOf = (key: string) =>
    Object.hasOwn(input.shape, key) ? (input.shape[key] as z.core.$ZodType) : undefined;
  const read = Object.entries(args).map(([key, value]) => [key, coerced(shapeOf(key), value)] as const);
  const parsed = parseWith(input, tidyKeys(Object.fromEntries(read)));
  if ('data' in parsed) return parsed.data;
  throw usageError(
    `The arguments of "${name}" are not valid.`,
    `${pathText(parsed.path) || 'The call'} ${parsed.cause}.`,
    `It takes: ${Object.keys(input.shape).join(', ') || 'no arguments'}.`,
  );
}

function queryOf(given: Args): Query {
  const respelt = Object.entries(tidyKeys(given)).map(([key, value]) => [OTHER_SPELLINGS[key] ?? key, value] as const);
  const parts = Object.fromEntries(respelt);
  const ref = typeof parts.ref === 'string' ? (queryFrom(parts.ref).ref ?? parts.ref) : parts.ref;
  return parseArguments('target', querySchema, { ...parts, ref });
}

/** The one name among these that is given. Going by either of two could act on an element that was not meant. */
export function onlyName<Name>(...names: Name[]): Name | undefined {
  const [first, second] = new Set(names.filter(Boolean));
  if (!second) return first;
  throw usageError(
    'The call names its element twice.',
    `It has both ${JSON.stringify(first)} and ${JSON.stringify(second)}.`,
    'Give one of them. To filter a selector, add "text".',
  );
}

function joined(own: Query, beside: Query): Query {
  const query = { ...own, ...beside };
  const isSelector = !!query.match && readsAsSelector(query.match);
  const selectors = [own.selector, beside.selector, isSelector && query.match];
  const texts = [own.text, beside.text, !isSelector && query.match];
  // Words beside a ref describe it, as other tools send them, and `text` narrows a selector.
  const rivals = [[own.ref, beside.ref, ...selectors], texts, [query.selector, query.match]];
  for (const names of rivals) onlyName<unknown>(...names);
  return query.ref ? { ref: query.ref } : query;
}

/** A target in one string, with the arguments that narrow it. */
export const narrowed = (target: unknown, beside: Args): Query =>
  joined(queryOf(typeof target === 'string' ? { ...queryFrom(target) } : {}), queryOf(beside));

function targetFrom(value: unknown, beside: Args, defaults: Query): Target | undefined {
  if (isTarget(value)) {
    onlyName<unknown>(value.name, beside.ref, beside.selector, beside.text);
    return value;
  }
  const own = typeof value === 'string' || typeof value === 'number' ? queryFrom(String(value)) : value;
  if (own != null && !isRecord(own))
    throw usageError(
      'The target is not valid.',
      'It is neither text nor an object.',
      'Give a ref, a selector or its text.',
    );
  const query = joined(queryOf({ ...own }), queryOf(beside));
  if (!Object.keys(query).some((key) => !['index', 'partial', 'field', 'first'].includes(key))) return undefined;
  return { name: describeQuery(query), query: query.ref ? query : { ...defaults, ...query } };
}

/**
 * Turns the ways in which agents name an element into targets: a ref, a selector or text in one string, an object of
 * those, or that object's keys beside the other arguments.
 */
export function withTargets({ input, agent }: CommandDefinition, given: Args, partialText = false): Args {
  const args = tidyKeys(given);
  const defaults = Object.fromEntries(
    [...(agent?.query ?? []), ...(partialText ? ['partial'] : [])].map((key) => [key, true]),
  );
  for (const [key, schema] of Object.entries<z.core.$ZodType>(input.shape)) {
    if (!holdsTarget(schema)) continue;
    const loose = key === 'target' ? [...QUERY_KEYS, ...Object.keys(OTHER_SPELLINGS), 'element'] : [];
    const keys = loose.filter((one) => one in args && !(one in input.shape));
    const { element, ...beside } = Object.fromEntries(keys.map((one) => [one, args[one]]));
    for (const one of keys) delete args[one];
    args[key] = targetFrom(args[key], beside, defaults) ?? targetFrom(element, {}, defaults);
  }
  return tidyKeys(args);
}

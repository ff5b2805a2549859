// A batch test's `expect`: only what it names is compared.
import { messageOf } from '../../model/problem.js';
import { pathText } from '../../model/schema-errors.js';
import { matchInTime } from '../../model/user-pattern.js';
import { isRecord, type Args } from '../args.js';

const OPERATORS = ['$contains', '$regex', '$flags'];

const isOperator = (expected: Args): boolean => Object.keys(expected).some((key) => key.startsWith('$'));

const shown = (value: unknown): string => JSON.stringify(value)?.slice(0, 200) ?? 'missing';

/** An accented letter is the same as one character or as two. */
const composed = (value: unknown): unknown => (typeof value === 'string' ? value.normalize() : value);

/** A misspelt operator must not pass for a check. */
export function faultInExpectation(expected: unknown): string | undefined {
  if (typeof expected !== 'object' || !expected) return undefined;
  if (!isRecord(expected) || !isOperator(expected))
    return Object.values(expected).map(faultInExpectation).find(Boolean);
  const wrong = Object.entries(expected).find(([key, value]) => !OPERATORS.includes(key) || typeof value !== 'string');
  if (wrong) return `has "${wrong[0]}", where only ${OPERATORS.join(', ')} with text may stand`;
  if (!('$regex' in expected)) return '$flags' in expected ? 'has "$flags" without "$regex"' : undefined;
  try {
    new RegExp(expected.$regex as string, expected.$flags as string | undefined);
    return undefined;
  } catch (error) {
    return `has a "$regex" that is not valid (${messageOf(error)})`;
  }
}

/** The first difference, in words. Undefined if there is none. An empty list expects an empty list. Throws for a `$regex` that does not end. */
export function differenceOf(actual: unknown, expected: unknown, path: PropertyKey[] = []): string | undefined {
  const differs = (wanted: string): string => `${pathText(path)} is ${shown(actual)}, and should ${wanted}.`;
  if (typeof expected !== 'object' || expected === null)
    return composed(actual) === composed(expected) ? undefined : differs(`be ${shown(expected)}`);
  if (isRecord(expected) && isOperator(expected)) {
    const { $contains, $regex, $flags } = expected as Record<string, string | undefined>;
    if (typeof actual !== 'string') return differs('be text');
    if ($contains !== undefined && !actual.normalize().includes($contains.normalize()))
      return differs(`contain ${shown($contains)}`);
    const matches = $regex === undefined || matchInTime(new RegExp($regex, $flags), (pattern) => pattern.test(actual));
    return matches ? undefined : differs(`match /${$regex}/`);
  }
  const isList = Array.isArray(expected);
  if (isList ? !Array.isArray(actual) : !isRecord(actual)) return differs(`be ${isList ? 'a list' : 'an object'}`);
  if (isList && !expected.length && (actual as unknown[]).length) return differs('be empty');
  for (const [key, part] of Object.entries(expected)) {
    if (part === undefined) continue;
    const own = Object.hasOwn(actual as object, key) ? (actual as Args)[key] : undefined;
    const difference = differenceOf(own, part, [...path, isList ? Number(key) : key]);
    if (difference) return difference;
  }
  return undefined;
}

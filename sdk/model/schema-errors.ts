import type * as z from 'zod/mini';

type Issue = z.core.$ZodIssue;

const MAX_KEYS_NAMED = 5;
/** zod keeps each fault, and passes them on as arguments of one call, which the stack has room for only so far. */
const MAX_VALUES_CHECKED_IN_FULL = 20_000;

const KINDS: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

function cause(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
    case 'unrecognized_keys':
      return `has the unknown key ${issue.keys
        .slice(0, MAX_KEYS_NAMED)
        .map((key) => JSON.stringify(key))
        .join(', ')}`;
    case 'too_small':
      if (issue.origin === 'string') return 'must not be empty';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    case 'custom':
      return issue.message;
    default:
      return 'is not in the right form';
  }
}

function isLarge(data: unknown): boolean {
  const values = [data];
  for (const value of values) {
    for (const inner of typeof value === 'object' && value ? Object.values(value) : [])
      if (values.push(inner) > MAX_VALUES_CHECKED_IN_FULL) return true;
  }
  return false;
}

function check<Schema extends z.ZodMiniType>(
  schema: Schema,
  data: unknown,
): z.core.util.SafeParseResult<z.output<Schema>> | undefined {
  // `abortEarly` is what `z.validate` passes. It would hide a misspelt key, so small data is checked in full.
  const options = { reportInput: true, abortEarly: isLarge(data) };
  try {
    return schema.safeParse(data, options);
  } catch (error) {
    // Even then, zod goes on after a fault in a record or in the form of a text.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Either the parsed data, or the first fault: its path, and its cause in words that follow the path. */
export function parseWith<Schema extends z.ZodMiniType>(
  schema: Schema,
  data: unknown,
): { data: z.output<Schema> } | { path: PropertyKey[]; cause: string } {
  const result = check(schema, data);
  if (!result) return { path: [], cause: 'has too many faults to name one' };
  if (result.success) return { data: result.data };
  // A misspelt key also makes the right one missing, and says more.
  const [first] = result.error.issues as [Issue];
  const misspelt = result.error.issues.find(
    ({ code, path }) => code === 'unrecognized_keys' && path.join() === first.path.slice(0, -1).join(),
  );
  const issue = misspelt ?? first;
  return { path: issue.path, cause: cause(issue) };
}

export const pathText = (path: readonly PropertyKey[]): string =>
  path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`)).join('');

// A user's regular expression can backtrack for years, and Node handles no signal meanwhile.
import { refusal } from './problem.js';

const LIMIT_MS = 2000;

interface NodeGlobals {
  process?: { getBuiltinModule?(name: 'node:vm'): NodeVm };
}

interface NodeVm {
  runInNewContext(code: string, globals: object, options: { timeout: number }): unknown;
}

/** Runs `match`, which uses the pattern. Throws a `HealError` if that takes too long. A page has no way to stop it. */
export function matchInTime<Result>(pattern: RegExp, match: (pattern: RegExp) => Result): Result {
  const vm = (globalThis as NodeGlobals).process?.getBuiltinModule?.('node:vm');
  if (!vm) return match(pattern);
  try {
    return vm.runInNewContext('match(pattern)', { match, pattern }, { timeout: LIMIT_MS }) as Result;
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw refusal(
      'timeout',
      `The regular expression ${String(pattern).slice(0, 100)} was stopped.`,
      `It had not finished after ${LIMIT_MS / 1000} s.`,
      'Write it without a repetition inside another, such as (a+)+.',
    );
  }
}

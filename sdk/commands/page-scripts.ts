import * as z from 'zod/mini';
import { escapePattern } from '../util/escape-pattern.js';
import { locatorSchema, type Locator } from '../model/locator.js';
import { HealError } from '../model/problem.js';
import { WHOLE_PAGE } from '../model/target.js';
import { namesInScript } from '../flow/used-variables.js';
import { missingVariable } from '../model/variables.js';
import { PageGone } from '../injected/host/wire.js';
import type { ElementHandle } from '../injected/remote.js';
import type { CommandContext } from './command.js';
import { help } from './schemas.js';

export const frameLocators = help(z.optional(z.array(locatorSchema)), 'The frames to go into, outermost first.');

/** The `<html>` of the page or of a frame. */
export function rootOf(frames: Locator[] | undefined, { look, until }: CommandContext): Promise<ElementHandle> {
  return until<ElementHandle>(async () => {
    const found = await look({ ...WHOLE_PAGE, name: 'the frame', frameLocators: frames });
    if ('element' in found) return { done: found.element };
    const why = found.inForeignFrame
      ? 'It shows a page from another origin.'
      : `Nothing matches ${frames?.flat().join(' ')}.`;
    return {
      notYet: { code: 'target-missing', what: 'Could not reach the frame.', why, next: 'Correct its locator.' },
    };
  });
}

/** As `typeof vars.name`, `vars.name ?? 0` and `vars.name === undefined` do. */
function expectsUnset(script: string, name: string): boolean {
  const read = String.raw`vars(?:\.${escapePattern(name)}(?![\w$])|\[["']${escapePattern(name)}["']\])`;
  return new RegExp(String.raw`typeof[\s(]*${read}|${read}\s*(?:\?[?.]|[!=]==?\s*(?:undefined|null)\b)`).test(script);
}

/** Runs the body of a function in the page. It gets only the variables that it names. */
export const runScript = async (
  script: string,
  frames: Locator[] | undefined,
  context: CommandContext,
): Promise<unknown> => runScriptOn(await rootOf(frames, context), script, context);

export async function runScriptOn(element: ElementHandle, script: string, context: CommandContext): Promise<unknown> {
  const vars = Object.fromEntries(namesInScript(script).map((name) => [name, context.variable(name)]));
  const unset = Object.keys(vars).filter((name) => vars[name] === undefined && !expectsUnset(script, name));
  let isOver = false;
  const running = element.call('runScript', script, vars, unset).finally(() => (isOver = true));
  const overdue = async (): Promise<{ error: string }> => {
    const limit = context.settings.navigationTimeout;
    for (const end = performance.now() + limit; !isOver && performance.now() < end;) await context.sleep(50);
    return { error: `It did not finish in ${limit / 1000} s.` };
  };
  // A script that leaves the page has done its work.
  const result: { value?: unknown; error?: string; unset?: string } = await Promise.race([running, overdue()]).catch(
    (error: unknown) => (error instanceof PageGone ? {} : Promise.reject(error as Error)),
  );
  if (result.unset) throw missingVariable(result.unset);
  if (result.error === undefined) return result.value;
  const next = /Content Security Policy|Trusted ?Type|CSP/i.test(result.error)
    ? "The page's Content Security Policy forbids eval. Run this flow with `heal run`."
    : 'Correct the script.';
  throw new HealError({ code: 'invalid-step', what: 'The script failed.', why: result.error, next });
}

export function variableOf(name: string, context: CommandContext): unknown {
  const value = context.variable(name);
  if (value === undefined) throw missingVariable(name);
  return value;
}

export async function holds(condition: string, context: CommandContext, frames?: Locator[]): Promise<boolean> {
  return (await runScript(`return !!(await (${condition.trim().replace(/;$/, '')}\n))`, frames, context)) === true;
}

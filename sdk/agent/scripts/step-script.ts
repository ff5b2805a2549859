import { problemOf, problemText, refusal } from '../../model/problem.js';
import { matchInTime } from '../../model/user-pattern.js';
import { mapStrings } from '../../secrets/redactor.js';
import { missingVariable, textOf, variablesIn } from '../../model/variables.js';
import { replyTo, type Reply } from '../reply.js';
import { isRecord } from '../args.js';
import type { Driver } from '../tool.js';
import { answersDialog } from './chain.js';
import { fillVariables } from './fill-variables.js';
import type { ScriptStep, StepScript } from './script-file.js';

export type StepReply = Reply & { attempts: number };

const DEFAULT_RETRY_DELAY_MS = 1000;

const commandOf = (step: ScriptStep | undefined): string => step?.command ?? step?.tool ?? '';

const valueAt = (data: unknown, path: string): unknown =>
  (path.match(/[^.[\]]+/g) ?? []).reduce<unknown>(
    (inner, key) =>
      typeof inner === 'object' && inner && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
    data,
  );

/** By variable. A value is undefined where the reply does not hold it. */
function capturesOf({ captureRef, capturePattern, captureValue }: ScriptStep, reply: Reply): Map<string, unknown> {
  const { output, ...fields }: NonNullable<Reply['result']> = reply.result ?? { output: '' };
  const text = Object.keys(fields).length ? `${output}\n${JSON.stringify(fields)}` : output;
  const captures = new Map<string, unknown>();
  const named = typeof captureValue === 'string' ? captureValue : undefined;
  if (captureRef) captures.set(captureRef, fields.ref ?? /\[ref=((?:e\d+)+)\]/.exec(output)?.[1]);
  if (named && !capturePattern) captures.set(named, fields.data ?? output);
  const patterns = typeof capturePattern === 'string' ? { [named ?? 'captured']: capturePattern } : capturePattern;
  for (const [name, pattern] of Object.entries(patterns ?? {})) {
    const match = matchInTime(new RegExp(pattern), (one) => one.exec(text));
    captures.set(name, match?.[1] ?? match?.[0]);
    for (const [group, value] of Object.entries(match?.groups ?? {})) captures.set(group, value);
  }
  for (const [name, path] of Object.entries(isRecord(captureValue) ? captureValue : {}))
    captures.set(
      name,
      [reply.result, reply, fields.data].map((data) => valueAt(data, path)).find((one) => one !== undefined),
    );
  return captures;
}

async function attempt(step: ScriptStep, following: ScriptStep | undefined, driver: Driver): Promise<Reply> {
  const { variables } = driver.live;
  const command = commandOf(step);
  const written = step.args ?? step.params ?? {};
  const isCode = /evaluate|runJS|Custom/.test(command);
  const lacking: string[] = [];
  if (!isCode)
    mapStrings(written, (text) => (lacking.push(...variablesIn(text).filter((name) => !variables.has(name))), text));
  if (lacking[0])
    return replyTo(command, { status: 'failed', steps: [], problem: missingVariable(lacking[0]).problem });

  const options = { dialect: 'webcure', partialText: true, holdDialogs: answersDialog(commandOf(following)) } as const;
  const reply = replyTo(command, await driver.call(command, fillVariables(written, variables, isCode), options));
  if (reply.problem) return reply;
  try {
    for (const [name, value] of capturesOf(step, reply)) {
      const [what, why] = [`Could not capture "${name}".`, "The command's result does not hold it."];
      if (value === undefined) throw refusal('variable-missing', what, why, 'Correct the pattern or the path.');
      variables.set(name, textOf(value));
    }
    return reply;
  } catch (error) {
    const problem = problemOf(error);
    return { ...reply, status: 'error', error: problemText(problem), problem };
  }
}

/** A variable that the session already has goes before the script's own. */
export async function runSteps(
  script: StepScript,
  driver: Driver,
  onFailure: () => Promise<void>,
): Promise<StepReply[]> {
  const { variables } = driver.live;
  for (const [name, value] of Object.entries(script.variables ?? {})) {
    if (!variables.isGiven(name)) variables.set(name, String(value));
  }
  const replies: StepReply[] = [];
  for (const [index, step] of script.steps.entries()) {
    const { retries = 0, retryDelay = DEFAULT_RETRY_DELAY_MS, stopOnError = true } = { ...script, ...step };
    let reply: Reply;
    let attempts = 0;
    do {
      if (attempts++) await pause(retryDelay, driver.signal);
      reply = await attempt(step, script.steps[index + 1], driver);
    } while (reply.problem && attempts <= retries && !driver.signal.aborted);
    replies.push({ ...reply, attempts });
    if (!reply.problem) continue;
    if (replies.filter(({ problem }) => problem).length === 1) await onFailure();
    if (stopOnError || driver.signal.aborted) break;
  }
  return replies;
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => (clearTimeout(timer), signal.removeEventListener('abort', end), resolve());
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener('abort', end);
  });
}

// What several tools ask for in one call, and Heal does with more than one command.
import { usageError } from '../../model/problem.js';
import { onlyName } from '../parse-arguments.js';
import { bodyOf } from '../script-body.js';
import type { Args } from '../args.js';
import type { Alias, Driver } from '../tool.js';

export const isOn = (value: unknown): boolean => value === true || value === 'true';

/** For a call that hands its arguments to no schema. One that is dropped would look as if it had been obeyed. */
export function onlyKeys(args: Args, keys: readonly string[]): Args {
  const unknown = Object.keys(args).find((key) => !keys.includes(key));
  if (unknown === undefined) return args;
  const why = `The call has the unknown key ${JSON.stringify(unknown.slice(0, 100))}.`;
  throw usageError('The arguments are not valid.', why, `It takes: ${keys.join(', ') || 'no arguments'}.`);
}

/** Throws if both are given, since one of them would be dropped. */
export function either(args: Args, ...keys: string[]): unknown {
  const [first, second] = keys.filter((key) => args[key] !== undefined);
  if (first && second)
    throw usageError(
      'The arguments are not valid.',
      `The call has both "${first}" and "${second}".`,
      'Give one of them.',
    );
  return first && args[first];
}

/** One of Heal's commands, with some arguments under other names (null: it only describes an element) and some given. */
export const to =
  (command: string, names: Record<string, string | null> = {}, given: Args = {}): Alias =>
  (args, { run }) => {
    const renamed = Object.entries(args).flatMap(([key, value]) => {
      const name = Object.hasOwn(names, key) ? names[key] : key;
      return name ? [[name, value] as const] : [];
    });
    for (const key of ['target', 'to', 'ref', 'selector'])
      onlyName(...renamed.filter(([name]) => name === key).map(([, value]) => value));
    for (const key of Object.keys(names)) {
      const rivals = Object.keys(args).filter(
        (one) => one === names[key] || (!!names[key] && names[one] === names[key]),
      );
      if (new Set(rivals.map((one) => args[one])).size > 1) either(args, ...rivals);
    }
    return run(command, { ...given, ...Object.fromEntries(renamed) });
  };

/** With a file's name, the value goes there instead. */
export async function savedTo(path: unknown, value: unknown, { files }: Driver): Promise<unknown> {
  if (typeof path !== 'string') return value;
  return {
    path: await files.write(path, typeof value === 'string' ? value : `${JSON.stringify(value ?? null, null, 2)}\n`),
  };
}

export async function typeInto({ submit, slowly, ...args }: Args, { run }: Driver): Promise<void> {
  await run(isOn(slowly) ? 'type' : 'fill', args);
  if (isOn(submit)) await run('press', { key: 'Enter' });
}

export function evaluateCode(code: unknown, where: Args, { run }: Driver): Promise<unknown> {
  if (typeof code !== 'string' || !code.trim())
    throw usageError('There is nothing to evaluate.', 'The call has no code.', 'Give a function or an expression.');
  const hasTarget = Object.entries(where).some(([key, value]) => key !== 'timeout' && value !== undefined);
  return run(hasTarget ? 'evaluateOn' : 'evaluate', { ...where, script: bodyOf(code, hasTarget ? 'element' : '') });
}

export async function waitFor(args: Args, { run }: Driver): Promise<void> {
  const { time, text, textGone, timeout } = onlyKeys(args, ['time', 'text', 'textGone', 'timeout']);
  if ([time, text, textGone].every((one) => one === undefined))
    throw usageError('There is nothing to wait for.', 'The call has no time, text or textGone.', 'Give one of them.');
  if (time !== undefined) await run('wait', { seconds: time });
  if (textGone !== undefined) await run('waitForText', { text: textGone, gone: true, timeout });
  if (text !== undefined) await run('waitForText', { text, timeout });
}

/** The target is a file input, or a button that opens the chooser of one. */
export const uploadThrough: Alias = async (args, { run }) => {
  const { target, path } = onlyKeys(args, ['target', 'path']);
  if (path === undefined)
    throw usageError('There is nothing to upload.', 'The path is missing.', 'Put it after the selector.');
  const { ref, tag } = await run<{ ref: string; tag: string }>('find', { target, partial: false });
  const isFileInput = tag === 'input' && /^file$/i.test(await run<string>('getAttribute', { ref, name: 'type' }));
  if (!isFileInput) await run('click', { ref });
  return run('uploadFiles', { paths: [path], ...(isFileInput && { ref }) });
};

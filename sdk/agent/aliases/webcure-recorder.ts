// WebCure's recorder ends in files: a document with screenshots, a Python test, or both.
import * as z from 'zod/mini';
import { commandNamed } from '../../commands/catalogue.js';
import { problemOf, problemText, usageError } from '../../model/problem.js';
import type { Flow } from '../../model/flow.js';
import { fromBase64 } from '../../util/base64.js';
import { newId } from '../../util/id.js';
import type { LiveRun } from '../live-run.js';
import { parseArguments } from '../parse-arguments.js';
import type { Alias, Driver } from '../tool.js';

const plainName = z.optional(
  z
    .string()
    .check(
      z.refine((name) => /^[\p{L}\p{N}_][\p{L}\p{N}_ .-]*$/u.test(name), 'must be a plain name, without a folder'),
    ),
);

const input = z.strictObject({
  url: z.optional(z.string()),
  name: z.optional(z.string()),
  mode: z._default(z.enum(['markdown', 'python', 'both']), 'markdown'),
  defaultWaitSeconds: z._default(z.number().check(z.gte(0), z.lte(3600)), 0),
  folderName: plainName,
  scriptName: plainName,
});

type Plan = z.output<typeof input> & { baseUrl: string };

const RUN_AS_SCRIPT = '\n\nif __name__ == "__main__":\n    raise SystemExit(pytest.main([__file__]))\n';

const plans = new WeakMap<LiveRun, Plan>();

export const startRecorder: Alias = async (args, { run, live }) => {
  const plan = parseArguments('startStepRecorder', input, args);
  const { url, name, mode, defaultWaitSeconds, scriptName } = plan;
  if (mode === 'markdown' && (defaultWaitSeconds || scriptName))
    throw usageError(
      'The recording would have no script.',
      'defaultWaitSeconds and scriptName are for the Python test.',
      'Add mode=python or mode=both.',
    );
  const started = await run('startStepRecorder', { url, name, pictures: mode !== 'python' });
  plans.set(live, { ...plan, baseUrl: new URL((await (await live.stage()).activity()).url).origin });
  return started;
};

const withWaits = (flow: Flow, seconds: number): Flow => ({
  ...flow,
  steps: flow.steps.flatMap((step) =>
    seconds && commandNamed(step.command)?.access === 'input'
      ? [step, { id: newId(), command: 'wait', args: { seconds } }]
      : step,
  ),
});

async function writeFiles(flow: Flow, plan: Plan, { files, live, note, healer }: Driver): Promise<string[]> {
  const { exportFlow } = await import('../../formats/export/export-flow.js');
  const { mode, baseUrl, defaultWaitSeconds, folderName, scriptName } = plan;
  const time = new Date().toISOString().slice(0, 19).replace('T', '_').replaceAll(':', '-');
  const folder = folderName ?? (mode === 'python' ? '' : `Heal_Steps_${time}`);
  const write = (name: string, content: string | Uint8Array): Promise<string> =>
    files.write(folder ? `${folder}/${name}` : name, content);
  const written: string[] = [];
  if (mode !== 'python') {
    const stage = await live.stage();
    const taken = stage.capabilities.has('screenshots') ? await stage.tools.takeRecordedPictures?.() : undefined;
    const pictures: Record<string, string> = {};
    for (const [index, { id }] of flow.steps.entries())
      if (taken?.[id]) await write((pictures[id] = `step_${index + 1}.png`), fromBase64(taken[id]));
    written.push(await write('Recording.md', exportFlow(flow, 'markdown', { baseUrl, pictures }).files[0]?.text ?? ''));
  }
  if (mode === 'markdown') return written;
  const exported = exportFlow(withWaits(flow, defaultWaitSeconds), 'pytest', {
    stem: 'recording',
    baseUrl,
    healer: await healer?.(),
  });
  const script = scriptName?.replace(/(\.py)?$/, '.py') ?? (folder ? 'test_recording.py' : `test_recording_${time}.py`);
  for (const [index, { name, text }] of exported.files.entries())
    written.push(await (index ? write(name, text) : write(script, text + RUN_AS_SCRIPT)));
  exported.notes.forEach(note);
  return written;
}

export const stopRecorder: Alias = async (args, driver) => {
  const flow = await driver.run<Flow>('stopStepRecorder', args);
  const plan = plans.get(driver.live);
  plans.delete(driver.live);
  if (!plan) return flow;
  try {
    driver.retell(...(await writeFiles(flow, plan, driver)).map((path) => `Wrote ${path}`));
  } catch (error) {
    // The recording is over, and this reply is all that is left of it.
    driver.degrade(`Not all of its files were written. ${problemText(problemOf(error))}`);
  }
  return flow;
};

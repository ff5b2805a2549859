import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { exportFlow } from '../../sdk/formats/export/export-flow.js';
import { stemOf, type ExportFormat } from '../../sdk/formats/export/exported.js';
import { invalidFile, readJsonFile } from '../../sdk/model/json-file.js';
import { usageError } from '../../sdk/model/problem.js';
import { DIST } from '../dist-folder.js';
import { readBytes } from '../files.js';
import { requireReplaceable, signed, writeOutput } from '../output-files.js';
import { loadFlow } from '../run/flow-files.js';
import { selectFlows } from '../run/selection.js';
import { webUrl } from './option-values.js';
import { say, warn } from './terminal.js';

export interface ExportFlags {
  to: ExportFormat;
  out: string;
  baseUrl?: string;
  withHealer?: boolean;
  run?: string;
  force?: boolean;
}

/** What one flow becomes. */
interface Export {
  files: { path: string; text: string }[];
  copies: { path: string; from: string }[];
  notes: string[];
}

const shortcutKey = process.platform === 'darwin' ? 'Meta' : 'Control';

const screenshotsSchema = z.optional(z.record(z.string(), z.string().check(z.endsWith('.png'))));
const reportSchema = z.object({
  runs: z.array(z.object({ flowId: z.optional(z.string()), files: z.object({ pictures: screenshotsSchema }) })),
});

/** By flow id, the paths of the screenshots by step id. */
async function screenshotsIn(file: string): Promise<Map<string | undefined, Record<string, string> | undefined>> {
  const report = reportSchema.safeParse(readJsonFile(await readBytes(file), file)).data;
  if (!report) throw invalidFile(file, 'It is not a report of "heal run".', 'Make one with --pictures --json FILE.');
  return new Map(report.runs.toReversed().map(({ flowId, files }) => [flowId, files.pictures]));
}

export async function exportCommand(paths: readonly string[], flags: ExportFlags): Promise<void> {
  const { to, out, withHealer, run, force } = flags;
  if (withHealer && to !== 'playwright' && to !== 'pytest')
    throw usageError('--with-healer cannot be used here.', `${to} runs no code.`, 'Leave it out.');
  if (run && to !== 'markdown')
    throw usageError('--run cannot be used here.', 'Only markdown has screenshots.', 'Leave it out.');
  const given = flags.baseUrl ?? process.env.HEAL_BASE_URL;
  const url = given ? webUrl(given, 'The base URL') : undefined;
  const baseUrl = url && url.origin + url.pathname.replace(/\/$/, '');
  const healer = withHealer ? await readFile(join(DIST, 'heal-engine.js'), 'utf8') : undefined;
  const taken = run ? await screenshotsIn(run) : undefined;
  const stems = new Set<string>();
  const exports: Export[] = [];

  for (const { file } of await selectFlows({ paths })) {
    const flow = await loadFlow(file);
    let stem = stemOf(flow);
    for (let number = 2; stems.has(stem); number++) stem = `${stemOf(flow)}-${number}`;
    stems.add(stem);

    const pictures: Record<string, string> = {};
    const copies: Export['copies'] = [];
    for (const [index, [stepId, path]] of Object.entries(taken?.get(flow.id) ?? {}).entries()) {
      pictures[stepId] = `${stem}/${index + 1}.png`;
      copies.push({ path: join(out, stem, `${index + 1}.png`), from: path });
    }
    if (run && !taken?.get(flow.id)) warn(`${run} has no screenshots of "${flow.name}". Run it with --pictures.`);

    const { files, notes } = exportFlow(flow, to, { stem, baseUrl, healer, pictures, shortcutKey });
    exports.push({
      files: files.map(({ name, text }) => ({ path: join(out, name), text: signed(name, text) })),
      copies,
      notes,
    });
  }

  // All are checked before any is written.
  for (const { files, copies } of exports) {
    for (const { path, text } of files) await requireReplaceable(path, { force }, text);
    for (const { path, from } of copies) await requireReplaceable(path, { force }, await readBytes(from));
  }
  for (const { files, copies, notes } of exports) {
    for (const { path, from } of copies) await writeOutput(path, await readBytes(from), { force });
    for (const { path, text } of files) say(`Wrote ${await writeOutput(path, text, { force })}`);
    for (const note of notes) warn(`  ${note}`);
  }
}

// The converters are a file of their own, loaded when one is first used.
import type * as Visual from '../../sdk/checks/visual.lazy.js';
import type * as Converters from '../../sdk/formats/converters.lazy.js';
import type { ExportFormat, ExportOptions } from '../../sdk/formats/export/exported.js';
import type { Flow } from '../../sdk/model/flow.js';
import { HealError, type Problem } from '../../sdk/model/problem.js';
import { assetUrl, loadPart } from '../../sdk/stage/assets.js';
import { listRuns, readRun } from '../../sdk/store/runs.js';
import { withScene } from '../evidence/capture-view.js';
import { dataUrl } from './files.js';

/** Each takes about a second to draw. */
const MOST_PICTURES = 100;

/** That file has its own copy of the error's class. */
async function withConverters<T>(work: (converters: typeof Converters) => T): Promise<T> {
  const converters = await loadPart<typeof Converters>('converters');
  try {
    return work(converters);
  } catch (error) {
    const { problem } = error as { problem?: Problem };
    throw problem ? new HealError(problem) : error;
  }
}

async function healerText(): Promise<string> {
  const response = await fetch(assetUrl('heal-engine.js') ?? 'heal-engine.js').catch(() => undefined);
  if (response?.ok) return response.text();
  throw new HealError({
    code: 'capability-missing',
    what: 'Could not load heal-engine.js.',
    why: 'It is not beside the runner page.',
    next: 'Copy all of dist/ to your site, or use "heal export --with-healer".',
  });
}

/** From the flow's last run, by step id. */
async function picturesOf(flow: Flow, notes: string[]): Promise<Record<string, string>> {
  const [head] = await listRuns(1, { flowId: flow.id });
  const steps = (head && (await readRun(head.id)))?.run.steps.filter(({ picture }) => picture) ?? [];
  if (!steps.length) notes.push('Run the flow first to get a picture for each step.');
  if (steps.length > MOST_PICTURES) notes.push(`Only the first ${MOST_PICTURES} steps have pictures.`);
  const pictures: Record<string, string> = {};
  try {
    for (const { stepId, picture } of steps.slice(0, MOST_PICTURES)) {
      if (!head || !picture) continue;
      const file = await withScene({ ...picture, ownerId: head.id }, async (page, target) => {
        target?.style.setProperty('outline', '3px solid #e8990c', 'important');
        return (await loadPart<typeof Visual>('visual')).screenshot(page);
      });
      pictures[stepId] = await dataUrl(file);
    }
  } catch {
    notes.push('Some pictures could not be drawn here.');
  }
  return pictures;
}

export async function exportAs(
  format: ExportFormat,
  flow: Flow,
  { baseUrl, withHealer }: { baseUrl: string; withHealer?: boolean },
): Promise<{ files: { name: string; text: string }[]; notes: string[] }> {
  const notes: string[] = [];
  const options: Partial<ExportOptions> = {
    baseUrl,
    healer: withHealer ? await healerText() : undefined,
    pictures: format === 'markdown' ? await picturesOf(flow, notes) : undefined,
  };
  const exported = await withConverters(({ exportFlow }) => exportFlow(flow, format, options));
  if (withHealer) notes.push('Keep the two files in one folder.');
  return { files: exported.files, notes: [...exported.notes, ...notes] };
}

export const importFromOtherTool = (bytes: Uint8Array, fileName: string): Promise<{ flows: Flow[]; notes: string[] }> =>
  withConverters(({ importFile, noteText }) => {
    const { flows, notes } = importFile(bytes, fileName);
    return { flows, notes: notes.map((note) => noteText(note) + (note.fails ? ' It fails when it is reached.' : '')) };
  });

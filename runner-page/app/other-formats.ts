import { exportFlow } from '../../sdk/formats/export/export-flow.js';
import { onThisSystem } from '../../sdk/model/keys.js';
import type { Exported, ExportFormat } from '../../sdk/formats/export/exported.js';
import { noteText } from '../../sdk/formats/import/conversion.js';
import { importFile } from '../../sdk/formats/import/import-file.js';
import type { Flow } from '../../sdk/model/flow.js';
import { HealError } from '../../sdk/model/problem.js';
import { assetUrl } from '../../sdk/runtime/assets.js';
import { listRuns, readRun } from '../../sdk/store/runs.js';
import { drawScene } from '../evidence/screenshot-file.js';

const MAX_SCREENSHOTS = 100;

async function healerText(): Promise<string> {
  const url = assetUrl('heal-engine.js');
  const response = url ? await fetch(url).catch(() => undefined) : undefined;
  if (response?.ok) return response.text();
  throw new HealError({
    code: 'capability-missing',
    what: 'Could not load heal-engine.js.',
    why: 'It is not beside the runner page.',
    next: 'Copy all of dist/ to your site, or use "heal export --with-healer".',
  });
}

/** From the flow's last run, by step id. */
async function screenshotsOf(flow: Flow, notes: string[]): Promise<Record<string, string>> {
  const [head] = await listRuns(1, { flowId: flow.id });
  const steps = (head && (await readRun(head.id)))?.run.steps.filter(({ picture }) => picture) ?? [];
  if (!steps.length) notes.push('Run the flow first to get a screenshot for each step.');
  if (steps.length > MAX_SCREENSHOTS) notes.push(`Only the first ${MAX_SCREENSHOTS} steps have screenshots.`);
  const pictures: Record<string, string> = {};
  try {
    for (const { stepId, picture } of steps.slice(0, MAX_SCREENSHOTS)) {
      if (head && picture) pictures[stepId] = await drawScene({ ...picture, ownerId: head.id });
    }
  } catch {
    notes.push('Some screenshots could not be drawn here.');
  }
  return pictures;
}

export async function exportAs(
  format: ExportFormat,
  flow: Flow,
  { baseUrl, withHealer }: { baseUrl: string; withHealer?: boolean },
): Promise<Exported> {
  const notes = withHealer ? ['Keep the two files in one folder.'] : [];
  const exported = exportFlow(flow, format, {
    shortcutKey: onThisSystem('ControlOrMeta'),
    baseUrl,
    healer: withHealer ? await healerText() : undefined,
    pictures: format === 'markdown' ? await screenshotsOf(flow, notes) : undefined,
  });
  return { files: exported.files, notes: [...exported.notes, ...notes] };
}

export function importFromOtherTool(bytes: Uint8Array, fileName: string): { flows: Flow[]; notes: string[] } {
  const { flows, notes } = importFile(bytes, fileName);
  return { flows, notes: notes.map((note) => noteText(note) + (note.fails ? ' It fails when it is reached.' : '')) };
}

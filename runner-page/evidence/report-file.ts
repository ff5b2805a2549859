import { causeOf } from '../../sdk/results/failure-cause.js';
import { fetchAssets } from '../../sdk/results/fetch-assets.js';
import { assetOf, packCapture } from '../../sdk/results/packed-capture.js';
import { reportFrame, reportLine } from '../../sdk/results/report-page.js';
import { failureLines, healLines, warningLines } from '../../sdk/results/run-text.js';
import type { ResultLine, RunLine } from '../../sdk/model/results.js';
import { verdictOf } from '../../sdk/model/run-verdict.js';
import type { RunEvent } from '../../sdk/model/run.js';
import { loadPart } from '../../sdk/runtime/assets.js';
import { readCapture } from '../../sdk/store/captures.js';
import { readRun } from '../../sdk/store/runs.js';
import { dataUrl, download } from '../app/files.js';
import type { Report } from './run-source.js';

/** The same file as `heal run` writes, with this run and the last one that needed no heal. */
export async function exportReport({ run, events, shots, earlierRunId }: Report, labels: string[]): Promise<void> {
  const { default: script } = await loadPart<{ default: string }>('report-text');
  const file = run.flowName || 'Untitled';
  const assets = new Map<string, ResultLine>();
  const load = fetchAssets();

  async function runLine(id: string, runEvents: RunEvent[]): Promise<RunLine> {
    const { packed, assets: own } = await packCapture(await readCapture(id), load);
    for (const asset of own) assets.set(asset.id, asset);
    return { type: 'run', id, file, events: runEvents, ...packed };
  }

  async function imageId(image: Blob): Promise<string> {
    const asset = assetOf(await dataUrl(image));
    assets.set(asset.id, asset);
    return asset.id;
  }

  const screenshots = await Promise.all(
    [...shots].map(async ([stepId, { after, before, diff }]) => ({
      stepId,
      baseline: '',
      after: await imageId(after),
      before: before && (await imageId(before)),
      diff: diff && (await imageId(diff)),
    })),
  );
  const verdict = verdictOf(run);
  const outcome = verdict === 'unfinished' ? 'stopped' : verdict;
  const earlier = earlierRunId ? await readRun(earlierRunId) : undefined;
  const lines: ResultLine[] = [
    { type: 'test', file, name: file, labels, outcome, runId: run.id, cause: causeOf(events), files: {} },
    { ...(await runLine(run.id, events)), labels, screenshots },
    ...(earlier ? [{ ...(await runLine(earlier.run.id, earlier.events)), earlier: true }] : []),
  ];
  const summary = [`${file}: ${outcome}`, ...failureLines({ run }), ...healLines(run), ...warningLines(run)].join('\n');
  const [start, end] = reportFrame({ summary, script });
  download(
    `heal-report-${run.id}.html`,
    start + [...lines, ...assets.values()].map(reportLine).join('') + end,
    'text/html',
  );
}

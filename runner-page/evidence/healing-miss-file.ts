import { html } from 'lit';
import { healingMissToJson, type Outline } from '../../sdk/formats/healing-miss.js';
import { stepSources } from '../../sdk/flow/expand-components.js';
import { usageError } from '../../sdk/model/problem.js';
import type { StepResult } from '../../sdk/model/run.js';
import { isTarget } from '../../sdk/model/target.js';
import { readFlow } from '../../sdk/store/flows.js';
import type { StoredRun } from '../../sdk/store/runs.js';
import { download } from '../app/files.js';
import type { Notices } from '../app/notices.js';
import { textIn } from '../ui/form-values.js';
import { withScene } from './capture-view.js';
import { storedRuns } from './stored-runs.js';

const MAX_NODES = 5000;
const MAX_DEPTH = 200;
const UNSEEN = new Set(['head', 'script', 'style', 'noscript', 'link', 'template']);

function outlineOf(root: Element): Outline {
  let room = MAX_NODES;
  const visit = (element: Element, depth: number): Outline => ({
    tag: element.localName,
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value.slice(0, 200)])),
    children: [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes].flatMap((node) => {
      if (element.localName === 'svg' || depth > MAX_DEPTH || room <= 0) return [];
      if (node.nodeType === Node.TEXT_NODE) return node.nodeValue?.trim().slice(0, 200) || [];
      if (node.nodeType !== Node.ELEMENT_NODE || UNSEEN.has((node as Element).localName)) return [];
      room--;
      return [visit(node as Element, depth + 1)] as (Outline | string)[];
    }),
  });
  return visit(root, 0);
}

/** Shows the whole file first. Nothing is sent anywhere. */
export async function reportHealingMiss(notices: Notices, { run }: StoredRun, result: StepResult): Promise<void> {
  const flow = (await readFlow(run.flowId))?.flow;
  const step = flow && stepSources(flow).get(result.stepId)?.step;
  const fingerprint = result.heals?.[0]?.before ?? Object.values(step?.args ?? {}).find(isTarget)?.fingerprint;
  if (!fingerprint)
    throw usageError(
      'There is nothing to report.',
      step ? 'The step has no fingerprint yet, so it cannot heal.' : 'The step is no longer in its flow.',
      step ? 'Pick its element again.' : 'Run the flow again.',
    );
  const scene = result.picture && { ...result.picture, ownerId: run.id };
  const page =
    scene && (await withScene(storedRuns, scene, ({ document }) => outlineOf(document.body)).catch(() => undefined));
  const text = healingMissToJson({ command: step?.command ?? '', fingerprint, result, page });
  const answer = await notices.ask({
    title: 'Report a healing miss',
    wide: true,
    body: html`<p class="muted">
        This file describes the element and the page's structure. Tags, roles, types, class names and the names of
        attributes are kept; every other word is replaced. Read it, change what you like, and attach it to a bug report.
        Heal sends nothing.
      </p>
      <textarea class="mono" name="file" rows="16" aria-label="The file" spellcheck="false" .value=${text}></textarea>`,
    confirm: 'Download',
  });
  if (answer) download('healing-miss.json', textIn(answer, 'file'));
}

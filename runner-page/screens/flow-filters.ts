import { html, nothing } from 'lit';
import { hasFileCopy, isFlaky } from '../../sdk/store/flows.js';
import type { FlowHead } from '../../sdk/store/records.js';
import { badge } from '../ui/status.js';

export const NO_FILTER = { text: '', suite: '', tag: '', result: '' };

const last = ({ results }: FlowHead): string | undefined => results[0]?.outcome;

const RESULTS: [value: string, text: string, fits: (flow: FlowHead) => boolean][] = [
  ['', 'Any result', () => true],
  [
    'attention',
    'Needs a look',
    (flow) => !flow.quarantined && (isFlaky(flow) || ['failed', 'healed'].includes(last(flow) ?? '')),
  ],
  ['failed', 'Failed', (flow) => last(flow) === 'failed'],
  ['healed', 'Healed', (flow) => last(flow) === 'healed'],
  ['passed', 'Passed', (flow) => last(flow) === 'passed'],
  ['none', 'Not run yet', (flow) => !last(flow)],
  ['flaky', 'Flaky', isFlaky],
  ['quarantined', 'Quarantined', (flow) => flow.quarantined],
  ['unfiled', 'No file copy', (flow) => !hasFileCopy(flow)],
];

export const RESULT_CHOICES = RESULTS.map(([value, text]) => [value, text] as const);

export const flowFlags = (flow: FlowHead): unknown[] => [
  isFlaky(flow) ? badge('Flaky', 'warned') : nothing,
  flow.quarantined ? badge('Quarantined') : nothing,
  hasFileCopy(flow) ? nothing : html`<span class="badge tone outlined">No file copy</span>`,
];

export function matching(flows: readonly FlowHead[], { text, suite, tag, result }: typeof NO_FILTER): FlowHead[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = RESULTS.find(([value]) => value === result)?.[2] ?? (() => true);
  return flows.filter(
    (flow) =>
      (!suite || flow.suite === suite) &&
      (!tag || flow.tags.includes(tag)) &&
      fits(flow) &&
      words.every((word) => [flow.name, flow.suite, ...flow.tags].join(' ').toLowerCase().includes(word)),
  );
}

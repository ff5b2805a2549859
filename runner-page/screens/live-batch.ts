import { html, nothing, type TemplateResult } from 'lit';
import { verdictOf } from '../../sdk/model/run-verdict.js';
import { flowRoute, runRoute } from '../app/router.js';
import type { BatchEntry, Runner } from '../app/runner.js';
import { note, problemNote } from '../ui/parts.js';
import { statusMark, type Status } from '../ui/status.js';

const MAX_ROWS_NAMED = 10;

const hasFailed = ({ verdict, problem }: BatchEntry): boolean => !!problem || verdict?.outcome === 'failed';
const hasPassed = ({ verdict }: BatchEntry): boolean => verdict?.outcome === 'passed' || verdict?.outcome === 'healed';

const seeWhy = ({ verdict }: BatchEntry): unknown =>
  verdict ? html`<a class="button compact" href="#${runRoute(verdict.run.id)}">See why</a>` : nothing;

function rowsVerdict(entry: BatchEntry): unknown {
  if (entry.problem) return problemNote(entry.problem);
  const total = entry.job.flow.data?.rows.length ?? 0;
  if (total < 2) return nothing;
  const verdicts = entry.verdict?.rows.map(verdictOf) ?? [];
  const failed = verdicts.flatMap((verdict, index) => (verdict === 'failed' ? index + 1 : []));
  const passed = verdicts.filter((verdict) => verdict === 'passed' || verdict === 'healed').length;
  const rows = `${failed.length > 1 ? 'Rows' : 'Row'} ${failed.slice(0, MAX_ROWS_NAMED).join(', ')}${failed.length > MAX_ROWS_NAMED ? ', …' : ''}`;
  if (failed.length)
    return note(
      'failed',
      'cross',
      html`<strong>${failed.length} of ${total} rows failed.</strong> <span class="sub muted">${rows}</span>`,
      seeWhy(entry),
    );
  return passed === total
    ? note('passed', 'check', html`<strong>All ${total} rows passed.</strong>`)
    : note('', 'stop', html`<strong>Stopped after ${passed} of ${total} rows.</strong>`);
}

/** The last run alone could show green over an earlier row or flow that failed. */
export function batchVerdict(batch: readonly BatchEntry[]): unknown {
  if (batch.length === 1 && batch[0]) return rowsVerdict(batch[0]);
  const [passed, failed] = [batch.filter(hasPassed), batch.filter(hasFailed)];
  const excused = failed.filter(({ job }) => job.flow.quarantined).length;
  const text = html`<strong>${passed.length} of ${batch.length} flows passed.</strong>
    ${excused ? `${excused} in quarantine failed.` : nothing}`;
  const first = failed.find(({ job }) => !job.flow.quarantined);
  if (first) return note('failed', 'cross', text, seeWhy(first));
  return passed.length + excused === batch.length ? note('passed', 'check', text) : note('', 'stop', text);
}

/** The flows of a run of several, and how far each has come. */
export function batchList({ batch, live, busy }: Runner): TemplateResult {
  const statusOf = (entry: BatchEntry): Status => {
    if (entry.verdict || entry.problem) return entry.verdict?.outcome ?? 'failed';
    return !busy ? 'skipped' : entry === live?.entry ? 'running' : 'waiting';
  };
  const item = (entry: BatchEntry): TemplateResult => {
    const { job, verdict, problem } = entry;
    const remarks = [verdict?.flaky && 'Flaky', job.flow.quarantined && 'Quarantined', problem?.why];
    return html`<li>
      <div class="row grow">
        ${statusMark(statusOf(entry))}
        <a class="plain grow" href="#${verdict ? runRoute(verdict.run.id) : flowRoute(job.flow.id)}"
          >${job.flow.name || 'Untitled'}</a
        >
        <span class="small muted">${remarks.filter(Boolean).join(', ')}</span>
      </div>
    </li>`;
  };
  return html`<section class="batch">
    <h2>Flows</h2>
    <ol>
      ${batch.map(item)}
    </ol>
  </section>`;
}

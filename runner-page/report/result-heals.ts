import { html, nothing } from 'lit';
import type { HealRecord } from '../../sdk/store/records.js';
import { runRoute } from '../app/router.js';
import { HealsView } from '../evidence/heals-view.js';
import type { RunSource } from '../evidence/run-source.js';
import { define } from '../ui/define.js';
import { count } from '../ui/format.js';
import { note } from '../ui/parts.js';
import type { ReportApp } from './report-app.js';

const MAX_LINKS = 12;

@define('heal-result-heals')
export class ResultHeals extends HealsView<ReportApp> {
  protected get source(): RunSource {
    return this.app.results;
  }

  protected renderFlowName({ flowId }: HealRecord): string {
    return flowId;
  }

  #renderScreenshots(): unknown {
    const { tests, facts, decisions } = this.app.results;
    const waiting = Object.entries(decisions?.known ?? {}).flatMap(([id, status]) =>
      status === 'waiting' && id.includes(' screenshot ') ? id : [],
    );
    const links = tests.flatMap(({ runId = '', name }) =>
      facts.get(runId)?.screenshots && (!decisions || waiting.some((id) => id.startsWith(`${runId} `)))
        ? html`<a href="#${runRoute(runId)}">${name}</a>`
        : [],
    );
    const shown = links.slice(0, MAX_LINKS).map((link, index) => [index ? ', ' : '', link]);
    return links.length
      ? note(
          'accent',
          'info',
          html`Screenshots to review in ${count(links.length, 'flow')}: ${shown}${links.length > MAX_LINKS ? ', …' : ''}`,
        )
      : nothing;
  }

  protected renderNotes(heals: readonly HealRecord[]): unknown {
    const { proposals, decisions } = this.app.results;
    const outdated = proposals.filter(({ id }) => decisions?.known[id] === 'outdated').length;
    return [
      heals.length && !decisions
        ? note(
            'accent',
            'info',
            html`To write these to the flow files, run <code>heal review</code> on this run's results folder.`,
          )
        : nothing,
      outdated
        ? note(
            'warned',
            'warning',
            `Left out: ${count(outdated, 'heal')} whose step has changed since the run, or whose flow file is not in this folder.`,
          )
        : nothing,
      this.#renderScreenshots(),
    ];
  }
}

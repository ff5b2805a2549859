import { css, html, nothing, type TemplateResult } from 'lit';
import { withSuggestion } from '../../sdk/ai/accept.js';
import { describeStep } from '../../sdk/commands/catalogue.js';
import { callText, spendText } from '../../sdk/model/ai-messages.js';
import type { FlowAi, Suggestion } from '../../sdk/model/ai.js';
import type { Flow } from '../../sdk/model/flow.js';
import { sameData } from '../../sdk/util/same-data.js';
import { NO_AI, updateFlowAi } from '../../sdk/store/ai.js';
import { editConflict } from '../../sdk/store/flow-edits.js';
import type { OpenFlow } from '../../sdk/store/flows.js';
import { assistantFor } from '../app/ai-access.js';
import type { Workbench } from '../app/workbench.js';
import { singleClick } from '../ui/parts.js';
import type { FlowEditor } from './flow-editor.js';

export const suggestionStyles = css`
  .suggestions li {
    padding: 8px 16px;
    border-top: 1px solid var(--heal-line);
  }
  .suggestions li:first-child {
    border-top: 0;
  }
  .suggestions p,
  .ai-calls li {
    overflow-wrap: anywhere;
  }
  .ai-calls li {
    margin-top: 8px;
  }
`;

/** What sort of suggestion it is, and what it says. */
function wordsFor(flow: Flow, suggestion: Suggestion): [kind: string, text: string] {
  const number = (stepId: string): number => flow.steps.findIndex(({ id }) => id === stepId) + 1;
  const place = (stepId: string): string => (number(stepId) ? `step ${number(stepId)}` : 'a step of a component');
  switch (suggestion.kind) {
    case 'flow-name':
      return ['Name of the flow', suggestion.name];
    case 'target-name':
      return [`Name in ${place(suggestion.stepId)}, for ${suggestion.was}`, suggestion.name];
    case 'component':
      return [`Component from steps ${number(suggestion.firstId)} to ${number(suggestion.lastId)}`, suggestion.name];
    case 'edge-case':
      return ['Edge case, to note in the description', suggestion.text];
    case 'assertion':
      return [`Check after ${place(suggestion.afterId)}`, describeStep({ id: '', ...suggestion })];
  }
}

function status(app: Workbench, flow: Flow, { asked, failure }: FlowAi): unknown {
  const { act } = app.notices;
  const line = (text: unknown, action: unknown = nothing): TemplateResult =>
    html`<li class="row">
      <p class="grow muted" role="status">${text}</p>
      ${action}
    </li>`;
  if (app.ai.mode === 'off') return nothing;
  if (app.suggestions.waiting.has(flow.id)) return line(`Asking ${app.ai.model}…`);
  if (!failure && asked.includes('suggestions') && asked.includes('assertions')) return nothing;
  const assistant = assistantFor(app.ai);
  if (typeof assistant === 'string')
    return line(assistant, html`<a class="button compact" href="#/settings">Settings</a>`);
  if (failure) {
    const retry = act(() => app.suggestions.retry(flow, failure.purpose));
    return line(
      `No suggestions came. ${failure.reason}`,
      html`<button class="compact" @click=${retry}>Try again</button>`,
    );
  }
  if (asked.includes('suggestions')) return line('Checks are suggested after the next run that passes.');
  return line(
    `${app.ai.model} can suggest names, checks, components and edge cases.`,
    html`<button class="compact" @click=${act(() => app.suggestions.ask(flow))}>Ask for suggestions</button>`,
  );
}

/** What a model has suggested for the flow. Nothing changes the flow until it is accepted. */
export function suggestionList(app: Workbench, editor: FlowEditor, { flow, head }: OpenFlow): unknown {
  const { ai = NO_AI } = head;
  const fitting = ai.suggestions.filter((suggestion) => withSuggestion(flow, suggestion));
  const more = status(app, flow, ai);
  if (!fitting.length && more === nothing) return nothing;

  const drop = (done: Suggestion): Promise<void> =>
    updateFlowAi(flow.id, ({ suggestions }) => ({ suggestions: suggestions.filter((one) => !sameData(one, done)) }));
  const accept = async (suggestion: Suggestion): Promise<void> => {
    await editor.edit((now) => {
      const changed = withSuggestion(now, suggestion);
      if (!changed) throw editConflict(now.name);
      return changed;
    });
    await drop(suggestion);
  };
  const entry = (suggestion: Suggestion): TemplateResult => {
    const [kind, text] = wordsFor(flow, suggestion);
    const once = (decide: typeof drop): unknown => singleClick(app.notices.act(() => decide(suggestion)));
    return html`<li class="row">
      <p class="grow">${text}<span class="sub muted">${kind}</span></p>
      <button class="compact quiet" aria-label="Dismiss: ${text}" @click=${once(drop)}>Dismiss</button>
      <button class="compact" aria-label="Accept: ${text}" @click=${once(accept)}>Accept</button>
    </li>`;
  };
  return html`<section class="card suggestions">
    <div class="card-title"><h2>Suggested by AI</h2></div>
    <ul>
      ${fitting.map(entry)}${more}
    </ul>
  </section>`;
}

/** All that the flow has spent in this browser, and its latest calls. */
export function flowCalls({ head: { ai } }: OpenFlow): unknown {
  if (!ai?.spend.aiCalls) return nothing;
  return html`<details class="card padded ai-calls">
    <summary>${spendText(ai.spend)}</summary>
    <ul>
      ${ai.calls.map((call) => html`<li>${call.outcome}<span class="sub muted">${callText({ ...call, outcome: '' })}</span></li>`)}
    </ul>
  </details>`;
}

// The part of a flow's page that says where its values come from.
import { html, nothing, type TemplateResult } from 'lit';
import { componentsUsedBy } from '../../sdk/flow/expand-components.js';
import { variableSources, type VariableSource } from '../../sdk/flow/run-values.js';
import type { DataSet } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import { problemOf } from '../../sdk/model/problem.js';
import { jobFor } from '../app/run-setup.js';
import type { Workbench } from '../app/workbench.js';
import { attachData } from '../editor/flow-details.js';
import type { FlowEditor } from '../editor/flow-editor.js';
import { count } from '../ui/format.js';
import { problemNote } from '../ui/parts.js';
import { workButton } from '../ui/work-button.js';

const PREVIEW = { rows: 4, columns: 3 };
const MAX_ROWS_SHOWN = 200;

const SOURCES: Record<VariableSource, string> = {
  step: 'Saved by a step',
  secret: 'A secret, asked for',
  run: 'Given to the run',
  row: 'The data row',
  environment: 'The environment',
  flow: "The flow's default",
  component: "A component's default",
  'built-in': 'Built in',
  none: 'Nothing gives it a value',
};

export const sourceList = (sources: Iterable<[string, VariableSource]>, look = ''): TemplateResult =>
  html`<dl class="facts ${look}">
    ${[...sources].map(
      ([name, source]) =>
        html`<dt class="mono">${name}</dt>
          <dd class=${source === 'none' ? 'tone failed toned' : ''}>${SOURCES[source]}</dd>`,
    )}
  </dl>`;

export function variablesCard(app: Workbench, flow: Flow): unknown {
  try {
    const job = jobFor(flow, app.environment);
    const sources = variableSources(job.flow, flow.data?.rows[0] ?? {}, job);
    if (!sources.size) return nothing;
    return html`<section class="card">
      <div class="card-title">
        <h2>Variables</h2>
        <span class="help">Where each comes from</span>
      </div>
      ${sourceList(sources, 'padded')}
    </section>`;
  } catch (error) {
    return problemNote(problemOf(error));
  }
}

function dataTable({ rows }: DataSet, rowCount: number, columnCount?: number): TemplateResult {
  const columns = Object.keys(rows[0] ?? {}).slice(0, columnCount);
  return html`<table>
    <tr>
      ${columns.map((name) => html`<th class="clip">${name}</th>`)}
    </tr>
    ${rows.slice(0, rowCount).map(
      (row) =>
        html`<tr>
          ${columns.map((name) => html`<td class="clip">${row[name]}</td>`)}
        </tr>`,
    )}
  </table>`;
}

function restOfData(app: Workbench, data: DataSet): unknown {
  const more = {
    column: Object.keys(data.rows[0] ?? {}).length - PREVIEW.columns,
    row: data.rows.length - PREVIEW.rows,
  };
  const parts = Object.entries(more).flatMap(([noun, amount]) => (amount > 0 ? count(amount, `more ${noun}`) : []));
  const unseen = data.rows.length - MAX_ROWS_SHOWN;
  const show = (): Promise<unknown> =>
    app.notices.ask({
      title: data.name ?? 'Data',
      wide: true,
      body: html`<div class="card" tabindex="0" role="group" aria-label="The rows">
          ${dataTable(data, MAX_ROWS_SHOWN)}
        </div>
        ${unseen > 0 ? html`<p class="muted">And ${count(unseen, 'more row')} in the flow's file.</p>` : nothing}`,
      confirm: 'Close',
      onlyTells: true,
    });
  return parts.length
    ? html`<div class="rest row">
        <span class="help grow">And ${parts.join(', ')}</span>${workButton(app, 'Show all', show, 'compact')}
      </div>`
    : nothing;
}

export function dataCard(app: Workbench, editor: FlowEditor, flow: Flow): TemplateResult {
  const { data } = flow;
  const remove = (): Promise<unknown> => editor.edit((now) => ({ ...now, data: undefined }));
  return html`<section class="card">
    <div class="card-title">
      <h2 class="grow">Data ${data ? html`<span class="help">${count(data.rows.length, 'row')}</span>` : nothing}</h2>
      ${data ? workButton(app, 'Remove', remove, 'compact quiet') : nothing}
      ${workButton(app, 'Choose a CSV', () => attachData(app, editor, flow), 'compact')}
    </div>
    ${
      data?.rows.length
        ? [dataTable(data, PREVIEW.rows, PREVIEW.columns), restOfData(app, data)]
        : html`<p class="padded muted">Repeat the flow for each row of a table. Its columns are variables.</p>`
    }
  </section>`;
}

/** A component whose last use is deleted stays with that flow. */
export function unusedComponentsCard(app: Workbench, editor: FlowEditor, { steps, components = [] }: Flow): unknown {
  const used = componentsUsedBy([steps, ...components.map((one) => one.steps)].flat(), components);
  const unused = components.filter((one) => !used.includes(one));
  const remove = (id: string): Promise<unknown> =>
    editor.edit((now) => ({ ...now, components: now.components?.filter((one) => one.id !== id) }));
  if (!unused.length) return nothing;
  return html`<section class="card">
    <div class="card-title">
      <h2>Unused components</h2>
      <span class="help">Kept for "Add a step"</span>
    </div>
    <div class="padded stack tight">
      ${unused.map(
        ({ id, name }) =>
          html`<div class="row">
            <span class="grow">${name}</span>${workButton(app, 'Delete', () => remove(id), 'compact quiet')}
          </div>`,
      )}
    </div>
  </section>`;
}

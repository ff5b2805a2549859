import { html } from 'lit';
import { MAX_CSV_BYTES, readCsv } from '../../sdk/formats/csv.js';
import { DEFAULT_VIEWPORT, type Flow } from '../../sdk/model/flow.js';
import { sameData } from '../../sdk/util/same-data.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import { columnFor, withoutSecrets } from '../../sdk/flow/data-rows.js';
import { keepDataSecrets } from '../app/secrets.js';
import { bytesOf, chooseFiles } from '../app/files.js';
import { fileNameOf } from '../app/sessions.js';
import { listFlows } from '../../sdk/store/flows.js';
import type { Workbench } from '../app/workbench.js';
import { entriesOf, pairsToText, textIn, textToPairs, unlessEmpty } from '../ui/form-values.js';
import { count } from '../ui/format.js';
import { field, options } from '../ui/parts.js';
import { requireUnchanged, type FlowEditor } from './flow-editor.js';

export const STARTS = [
  ['recorded', 'As recorded'],
  ['fresh', 'Fresh'],
  ['current', 'From the current state'],
] as const;

const without = (values: Record<string, string>, names: readonly string[]): Record<string, string> =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));

function detailsIn(form: FormData, seen: Flow): Partial<Flow> {
  const text = (name: string): string => textIn(form, name).trim();
  const secrets = entriesOf(text('secrets'));
  const viewport = { width: Number(text('width')), height: Number(text('height')) };
  const start = STARTS.find(([value]) => value === text('start'))?.[0];
  return {
    name: text('name'),
    description: text('description') || undefined,
    suite: text('suite') || undefined,
    tags: unlessEmpty(entriesOf(text('tags'))),
    start: start === (seen.start ?? 'recorded') ? seen.start : start,
    viewport: sameData(viewport, seen.viewport ?? DEFAULT_VIEWPORT) ? seen.viewport : viewport,
    needs: text('needs') || undefined,
    clock: form.has('clock') ? 'recorded' : undefined,
    heal: form.has('heal') ? undefined : false,
    checkOutcomes: form.has('outcomes') ? undefined : false,
    secrets,
    // What has just been made a secret must leave the file.
    variables: unlessEmpty(without(textToPairs(textIn(form, 'variables')), secrets)),
    data:
      seen.data &&
      withoutSecrets(
        seen.data,
        secrets.flatMap((name) => columnFor(name, Object.keys(seen.data?.rows[0] ?? {})) ?? []),
      ).data,
  };
}

export async function editDetails(app: Workbench, editor: FlowEditor, seen: Flow): Promise<void> {
  const { width, height } = seen.viewport ?? DEFAULT_VIEWPORT;
  const input = (name: string, value = '', placeholder = ''): unknown =>
    html`<input name=${name} autocomplete="off" value=${value} placeholder=${placeholder} />`;
  const side = (name: string, value: number): unknown =>
    html`<input name=${name} type="number" required min="1" max="16384" value=${value} />`;
  const others = (await listFlows())
    .filter(({ id }) => id !== seen.id)
    .map((head): [string, string] => [fileNameOf(head), head.name]);
  const needs = new Map([['', 'No other flow'], ...(seen.needs ? [[seen.needs, seen.needs] as const] : []), ...others]);
  await app.notices.ask({
    title: 'Edit the details',
    confirm: 'Save',
    wide: true,
    body: html`${field('Name', html`<input name="name" required autocomplete="off" value=${seen.name} />`)}
      ${field('Description', html`<textarea name="description" rows="1" .value=${seen.description ?? ''}></textarea>`)}
      <div class="pair">
        ${field('Suite', input('suite', seen.suite, 'Checkout'))}
        ${field('Tags', input('tags', seen.tags?.join(', '), 'smoke, cart'))}
        ${field(
          "The app's storage at the start",
          html`<select name="start">
            ${options(STARTS, seen.start ?? 'recorded')}
          </select>`,
          'Your own data is put back after each run.',
        )}
        <div class="pair">${field('Width', side('width', width))} ${field('Height', side('height', height))}</div>
        ${field('Variables', html`<textarea class="mono" name="variables" rows="2" placeholder="email = ada@example.com" .value=${pairsToText(seen.variables)}></textarea>`, 'One "name = value" a line.')}
        ${field('Secrets', input('secrets', seen.secrets.join(', '), 'password'), 'Names of variables that are asked for, and never stored.')}
        ${field(
          'Needs',
          html`<select name="needs">
            ${options([...needs], seen.needs ?? '')}
          </select>`,
          'It runs first, such as one that signs in.',
        )}
      </div>
      ${seen.recordedAt ? html`<label class="row"><input type="checkbox" name="clock" ?checked=${!!seen.clock} />Run at the recorded date</label>` : ''}
      <label class="row"><input type="checkbox" name="heal" ?checked=${seen.heal !== false} />Its steps may heal</label>
      <label class="row"
        ><input type="checkbox" name="outcomes" ?checked=${seen.checkOutcomes !== false} />Check their outcomes</label
      >`,
    accept: (form) =>
      editor.edit((flow) => {
        const changes = Object.entries(detailsIn(form, seen)).filter(
          ([key, value]) => !sameData(value, seen[key as keyof Flow]),
        ) as [keyof Flow, unknown][];
        for (const [key] of changes) requireUnchanged(flow, seen[key], flow[key]);
        return { ...flow, ...Object.fromEntries(changes) };
      }),
  });
}

export async function attachData(app: Workbench, editor: FlowEditor, flow: Flow): Promise<void> {
  const [file] = await chooseFiles('.csv,.tsv,.txt');
  if (!file) return;
  const variables = namesUsedBy(flow);
  const secrets = [...flow.secrets, ...app.preferences.environments.flatMap((environment) => environment.secrets)];
  const { data, leftOut, secretValues } = readCsv(await bytesOf(file, MAX_CSV_BYTES), file.name, {
    variables,
    secrets,
  });
  const used = leftOut.filter((name) => variables.includes(name));
  const undo = await editor.edit((now) => ({ ...now, data, secrets: [...new Set([...now.secrets, ...used])] }));
  keepDataSecrets({ ...flow, data, secrets: leftOut }, secretValues, app.environment);
  const unused = Object.keys(data.rows[0] ?? {}).filter((name) => !variables.includes(name));
  const remarks = [
    `The flow now runs ${count(data.rows.length, 'time')}, once for each row.`,
    leftOut.length > 0 &&
      `Left out, since secrets are never stored: ${leftOut.join(', ')}. This tab remembers the values.`,
    unused.length > 0 &&
      `No step uses ${unused
        .slice(0, 5)
        .map((name) => `\${${name}}`)
        .join(', ')} yet.`,
  ];
  app.notices.say(remarks.filter(Boolean).join(' '), undo);
}

// The values of secrets, which this tab asks for and keeps in memory.
import { html } from 'lit';
import { readRow } from '../../sdk/flow/data-rows.js';
import { variableSources } from '../../sdk/flow/run-values.js';
import { namesUsedBy } from '../../sdk/flow/used-variables.js';
import { rowsOf } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import { environmentIdOf, type Environment } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import { variablesIn, type Variables } from '../../sdk/model/variables.js';
import { knownSecrets } from '../../sdk/run/secret-vault.js';
import { looksSecret } from '../../sdk/secrets/secret-names.js';
import { textIn } from '../ui/form-values.js';
import { field } from '../ui/parts.js';
import { bundledDemoSetup } from './demo.js';
import type { Notices } from './notices.js';

/** One value to ask for. `row` is set for one that is a data row's own. */
interface Secret {
  name: string;
  row?: Variables;
}

const MAX_ROW_FIELDS = 20;

const entered = new Map<string, string>();

/** With the row, since another file may give the same name to another user's password. */
const keyOf = (flow: Flow, { name, row }: Secret, environment: Environment | undefined): string =>
  JSON.stringify([environmentIdOf(environment), !row && environment?.secrets.includes(name) ? '' : flow.id, name, row]);

/** Those that it lists, those of the environment that it uses, and what is named like one and has no value. */
export function secretNames(flow: Flow, environment: Environment | undefined): string[] {
  const sources = [...variableSources(flow, rowsOf(flow.data)[0] ?? {}, { defaults: environment?.variables })];
  const more = sources.filter(
    ([name, source]) =>
      source !== 'step' && (environment?.secrets.includes(name) || (source === 'none' && looksSecret(name))),
  );
  return [...new Set([...flow.secrets, ...more.map(([name]) => name)])];
}

function secretsOf(flow: Flow, environment: Environment | undefined): Secret[] {
  const used = namesUsedBy(flow);
  const rows = (flow.data?.secrets ? flow.data.rows : []).map((row) => ({ row, ...readRow(flow, row, used) }));
  const shared = secretNames(flow, environment).filter(
    (name) => !rows.length || !rows.every(({ secrets }) => Object.hasOwn(secrets, name)),
  );
  return [
    ...shared.map((name) => ({ name })),
    ...rows.flatMap(({ row, secrets }) => Object.values(secrets).map((name) => ({ name, row }))),
  ];
}

/** What was typed while recording is not sent to an environment, which has passwords of its own. */
function valueOf(flow: Flow, secret: Secret, environment: Environment | undefined): string | undefined {
  const recorded = new Map(
    Object.entries({ ...(!environment && knownSecrets(flow.id)), ...bundledDemoSetup(flow)?.secrets }),
  );
  return entered.get(keyOf(flow, secret, environment)) ?? recorded.get(secret.name);
}

export const secretValues = (flow: Flow, environment: Environment | undefined): Variables =>
  Object.fromEntries(
    secretsOf(flow, environment).flatMap((secret) => {
      const value = valueOf(flow, secret, environment);
      return value === undefined ? [] : [[secret.name, value] as const];
    }),
  );

/** For the values that were taken out of the flow's data. */
export function keepDataSecrets(flow: Flow, values: Variables, environment: Environment | undefined): void {
  const given = new Map(Object.entries(values));
  const ofRows = (flow.data?.rows ?? []).flatMap((row) =>
    (flow.data?.secrets ?? []).map((column) => ({ name: variablesIn(row[column] ?? '')[0] ?? '', row })),
  );
  const shared = flow.secrets.filter((name) => !environment?.secrets.includes(name)).map((name) => ({ name }));
  for (const secret of [...shared, ...ofRows]) {
    const value = given.get(secret.name);
    if (value !== undefined) entered.set(keyOf(flow, secret, environment), value);
  }
}

function rowText({ data }: Flow, row: Variables): string {
  const open = Object.entries(row).filter(([column]) => !data?.secrets?.includes(column));
  return `Row ${(data?.rows.indexOf(row) ?? 0) + 1}: ${open
    .slice(0, 3)
    .map(([, value]) => value.slice(0, 40))
    .join(', ')}`;
}

/** Asks once for each name that has no value yet, or for all with `again`. False if the user cancels. */
export async function askForSecrets(
  notices: Notices,
  flows: readonly Flow[],
  environment: Environment | undefined,
  { again = false, given = {} }: { again?: boolean; given?: Variables } = {},
): Promise<boolean> {
  const wanted = flows.flatMap((flow) =>
    secretsOf(flow, environment)
      .filter(
        (secret) => again || (!Object.hasOwn(given, secret.name) && valueOf(flow, secret, environment) === undefined),
      )
      .map((secret) => ({ flow, secret, fieldName: secret.row ? `${flow.id} ${secret.name}` : secret.name })),
  );
  if (!wanted.length) return true;
  const ofRows = wanted.filter(({ secret }) => secret.row);
  if (ofRows.length > MAX_ROW_FIELDS) {
    throw usageError(
      `The rows of "${ofRows[0]?.flow.name}" have secrets of their own.`,
      'Heal never stores secrets, and there are too many to type.',
      "Choose the CSV file again on the flow's page. This tab then remembers them.",
    );
  }
  const fields = [...new Map(wanted.map((one) => [one.fieldName, one])).values()];
  // A password field cannot hold the line breaks of a private key.
  const pasted = new Map<string, string>();
  const keepLines = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!text.trim().includes('\n')) return;
    event.preventDefault();
    const input = event.target as HTMLInputElement;
    input.value = text;
    pasted.set(input.value, text);
  };
  const answer = await notices.ask({
    title: `Enter the secret${fields.length > 1 ? 's' : ''}${environment ? ` for ${environment.name}` : ''}`,
    body: html`<p class="muted">Heal never stores secrets. This tab remembers them until you close or reload it.</p>
      ${fields.map(({ flow, secret: { name, row }, fieldName }) =>
        field(
          name,
          html`<input type="password" name=${fieldName} autocomplete="off" @paste=${keepLines} />`,
          row && `${flow.name}. ${rowText(flow, row)}`,
        ),
      )}`,
    confirm: 'Continue',
  });
  if (!answer) return false;
  for (const { flow, secret, fieldName } of wanted) {
    const text = textIn(answer, fieldName);
    entered.set(keyOf(flow, secret, environment), pasted.get(text) ?? text);
  }
  return true;
}

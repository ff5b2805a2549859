import { html, type TemplateResult } from 'lit';
import { newId } from '../../sdk/util/id.js';
import { environmentIdOf, type Environment } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Workbench } from '../app/workbench.js';
import { entriesOf, formError, pairsToText, textIn, textToPairs } from '../ui/form-values.js';
import { count } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { field } from '../ui/parts.js';
import { settingRow } from './setting-row.js';

function environmentIn(form: FormData, others: readonly Environment[]): Environment {
  const name = textIn(form, 'name').trim();
  if (!name || others.some((other) => other.name === name))
    throw formError('That name cannot be used.', 'It is empty, or another environment has it.');
  const typed = textIn(form, 'baseUrl').trim();
  const url =
    /^(\/|https?:\/\/)/.test(typed) && URL.canParse(typed, location.origin)
      ? new URL(typed, location.origin)
      : undefined;
  if (typed && !url) throw formError(`"${typed}" is not a base URL.`, 'It has to start with http://, https:// or /.');
  if (url && url.origin !== location.origin) {
    throw usageError(
      'Flows cannot run on that URL from here.',
      `Browsers let this page drive only pages of ${location.origin}.`,
      'Open Heal on that site, or run from the command line.',
    );
  }
  const secrets = entriesOf(textIn(form, 'secrets'));
  const variables = textToPairs(textIn(form, 'variables'));
  const both = secrets.find((secret) => Object.hasOwn(variables, secret) || secret.includes('='));
  if (both)
    throw usageError(
      'A secret has been given a value.',
      'Values here are stored, and secrets must not be.',
      'Give only its name. Heal asks for the value at run time.',
    );
  return { name, baseUrl: url?.href ?? '', variables, secrets };
}

async function edit(app: Workbench, environment?: Environment): Promise<void> {
  const isOther = ({ name }: Environment): boolean => name !== environment?.name;
  await app.notices.ask({
    title: environment ? 'Edit the environment' : 'Add an environment',
    confirm: 'Save',
    body: [
      field(
        'Name',
        html`<input name="name" required placeholder="staging" autocomplete="off" value=${environment?.name ?? ''} />`,
      ),
      field(
        'Base URL',
        html`<input name="baseUrl" placeholder=${location.origin} value=${environment?.baseUrl ?? ''} />`,
        'This site, or a folder on it.',
      ),
      field(
        'Variables',
        html`<textarea
          class="mono"
          name="variables"
          rows="4"
          placeholder="email = ada@example.com"
          .value=${pairsToText(environment?.variables)}
        ></textarea>`,
        'One "name = value" a line.',
      ),
      field(
        'Secrets',
        html`<input name="secrets" placeholder="password, apiKey" value=${environment?.secrets.join(', ') ?? ''} />`,
        'Names only. Heal asks once for all flows, and keeps the values in memory.',
      ),
    ],
    accept: (form) => {
      const saved = {
        id: environmentIdOf(environment) || newId(),
        ...environmentIn(form, app.preferences.environments.filter(isOther)),
      };
      return app.prefer((now) => ({
        environments: [...now.environments.filter(isOther), saved].sort((a, b) => a.name.localeCompare(b.name)),
        ...(now.environment === environment?.name && { environment: saved.name }),
      }));
    },
  });
}

async function remove(app: Workbench, environment: Environment): Promise<void> {
  const wasChosen = app.preferences.environment === environment.name;
  await app.prefer(({ environments }) => ({
    environments: environments.filter(({ name }) => name !== environment.name),
    ...(wasChosen && { environment: '' }),
  }));
  app.notices.say(`Deleted "${environment.name}".`, () =>
    app.prefer(({ environments }) => ({
      environments: [...environments, environment],
      ...(wasChosen && { environment: environment.name }),
    })),
  );
}

export function environmentSettings(app: Workbench): TemplateResult[] {
  const { act } = app.notices;
  const rows = app.preferences.environments.map((environment) => {
    const { name, baseUrl, variables, secrets } = environment;
    return settingRow(
      name,
      [
        baseUrl || location.origin,
        count(Object.keys(variables).length, 'variable'),
        count(secrets.length, 'secret'),
      ].join(' · '),
      html`<button aria-label="Edit ${name}" @click=${act(() => edit(app, environment))}>Edit</button>
        <button class="quiet square" aria-label="Delete ${name}" @click=${act(() => remove(app, environment))}>
          ${icon('trash')}
        </button>`,
    );
  });
  const add = html`<button @click=${act(() => edit(app))}>${icon('plus')}Add an environment</button>`;
  return [
    ...rows,
    settingRow('New environment', 'A base URL, variables and secrets for runs. Choose one in the top bar.', add),
  ];
}

import { html, type TemplateResult } from 'lit';
import { pickQuestion } from '../../sdk/ai/pick.js';
import { PROTOCOLS } from '../../sdk/ai/protocols.js';
import { endpointOf } from '../../sdk/ai/provider.js';
import type { AiSettings } from '../../sdk/model/ai-settings.js';
import { callText } from '../../sdk/model/ai-messages.js';
import { usageError } from '../../sdk/model/problem.js';
import { countCall } from '../../sdk/store/ai.js';
import { assistantFor, holdKey, holdsKey } from '../app/ai-access.js';
import type { Workbench } from '../app/workbench.js';
import { textIn } from '../ui/form-values.js';
import { field, segments, valueOf } from '../ui/parts.js';
import { numberRow, settingRow } from './setting-row.js';

const MODES = [
  ['off', 'Off'],
  ['creation', 'Creation'],
  ['full', 'Full'],
] as const;

const MODE_HELP = {
  off: 'Nothing is sent to any model.',
  creation: 'Two calls for each new flow, for suggestions. They send its steps and short texts of its pages.',
  full: 'Also one call for each element that no other tier finds. The run acts on the pick; only you can keep it.',
};

const PROVIDERS = [
  ['openai', 'OpenAI-compatible'],
  ['anthropic', 'Anthropic'],
] as const;

const SAMPLE = {
  action: 'click',
  target: { role: 'button', name: 'Sign in' },
  candidates: [
    { role: 'link', name: 'Help' },
    { role: 'button', name: 'Anmelden' },
  ],
};

async function enterKey(app: Workbench): Promise<void> {
  const { host } = endpointOf(app.ai);
  await app.notices.ask({
    title: 'Enter the key',
    confirm: 'Use it',
    body: html`<p class="muted">
        It goes only to ${host}, and is never stored: this tab holds it until you close or reload it. Scripts of this
        site could read it meanwhile, so use a key with a spending limit.
      </p>
      ${field('Key', html`<input type="password" name="key" autocomplete="off" />`, 'Leave it empty for a provider that needs none.')}`,
    accept(form) {
      holdKey(app.ai, textIn(form, 'key'));
      return app.setAi({ needsKey: holdsKey(app.ai) });
    },
  });
}

/** A local model can take long to give its first answer. */
let isTrying = false;

async function tryOnce(app: Workbench): Promise<void> {
  if (isTrying) return;
  isTrying = true;
  app.changed.notify();
  try {
    await tryModel(app);
  } finally {
    isTrying = false;
    app.changed.notify();
  }
}

async function tryModel(app: Workbench): Promise<void> {
  const assistant = assistantFor(app.ai);
  const question = { ...pickQuestion(SAMPLE, (data) => data), purpose: 'test' as const };
  const reply = typeof assistant === 'string' ? { failure: assistant } : await assistant.ask(question);
  if (reply.call) await countCall(reply.call);
  if ('failure' in reply)
    throw usageError('The model cannot be used yet.', reply.failure, 'Correct the settings, and try again.');
  const verdict =
    reply.answer.pick === SAMPLE.candidates[1] ? 'It works' : 'It answers, but got an easy question wrong';
  if (reply.call) app.notices.say(`${verdict}: ${callText(reply.call)}`);
}

export function aiSettings(app: Workbench): TemplateResult[] {
  const { ai } = app;
  const { act } = app.notices;
  const save = (change: Partial<AiSettings>): Promise<void> =>
    app.notices.attempt(() => {
      if (change.baseUrl) endpointOf({ ...ai, ...change });
      return app.setAi(change);
    });
  const mode = settingRow(
    'AI',
    MODE_HELP[ai.mode],
    segments('AI', MODES, ai.mode, (mode) => save({ mode })),
  );
  if (ai.mode === 'off') return [mode];

  const text = (name: 'baseUrl' | 'model', label: string, example: string): TemplateResult =>
    html`<input
      class="wide"
      aria-label=${label}
      placeholder=${example}
      spellcheck="false"
      autocomplete="off"
      .value=${ai[name]}
      @change=${(event: Event) => save({ [name]: valueOf(event).trim() })}
    />`;
  const amount = (
    name: 'inputPrice' | 'outputPrice' | 'maxCost',
    label: string,
    unset: string,
    unit: string,
  ): TemplateResult => {
    const onChange = (event: Event): unknown => {
      const input = event.target as HTMLInputElement;
      return input.reportValidity() && save({ [name]: input.value ? input.valueAsNumber : undefined });
    };
    return html`<input
        type="number"
        min="0"
        step="any"
        aria-label=${label}
        placeholder=${unset}
        .value=${String(ai[name] ?? '')}
        @change=${onChange}
      />
      <span class="unit help">${unit}</span>`;
  };
  const keyHelp = holdsKey(ai)
    ? 'This tab holds it in memory.'
    : ai.needsKey
      ? 'This tab does not hold it. It is never stored.'
      : 'None is set. A local server needs none.';
  return [
    mode,
    settingRow(
      'Provider',
      'Ollama, llama.cpp and OpenRouter are OpenAI-compatible.',
      segments('Provider', PROVIDERS, ai.protocol, (protocol) => save({ protocol })),
    ),
    settingRow(
      "Provider's URL",
      'It must allow requests from this site.',
      text('baseUrl', "Provider's URL", PROTOCOLS[ai.protocol].defaultBaseUrl ?? 'http://localhost:11434/v1'),
    ),
    settingRow('Model', 'As the provider names it.', text('model', 'Model', '')),
    settingRow(
      'Key',
      keyHelp,
      html`<button @click=${act(() => enterKey(app))}>Enter the key</button>
        <button title="Makes one small call, with nothing from your app" @click=${act(() => tryOnce(app))}>
          ${isTrying ? 'Asking…' : 'Try the model'}
        </button>`,
    ),
    settingRow('Prices', 'Per million tokens. Heal has no price list.', [
      amount('inputPrice', 'Input price', 'none', '$ in'),
      amount('outputPrice', 'Output price', 'none', '$ out'),
    ]),
    numberRow('Calls per run', 'For all flows, rows and retries that one press of Run starts.', {
      unit: 'calls',
      min: 0,
      max: 10_000,
      value: ai.maxCalls,
      save: (maxCalls) => save({ maxCalls }),
    }),
    settingRow(
      'Cost per run',
      'No call is made once this is reached, or after one of unknown cost.',
      amount('maxCost', 'Cost per run', 'any', '$'),
    ),
    numberRow('Call timeout', 'A slower call fails.', {
      unit: 's',
      min: 0.1,
      max: 600,
      step: 'any',
      value: ai.timeout / 1000,
      save: (seconds) => save({ timeout: seconds * 1000 }),
    }),
  ];
}

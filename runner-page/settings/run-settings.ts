import type { TemplateResult } from 'lit';
import type { CheckName } from '../../sdk/checks/step-checks.js';
import type { CheckSettings, Preferences } from '../../sdk/model/preferences.js';
import { usageError } from '../../sdk/model/problem.js';
import type { Workbench } from '../app/workbench.js';
import { formError } from '../ui/form-values.js';
import { segments } from '../ui/parts.js';
import { listRow, numberRow, settingRow, switchRow } from './setting-row.js';

const LEVELS = [
  ['off', 'Off'],
  ['warn', 'Warn'],
  ['fail', 'Fail'],
] as const;

const PACES = [
  ['fast', 'Fast'],
  ['recorded', 'Recorded'],
] as const;

export const saver =
  (app: Workbench) =>
  (change: Partial<Preferences>): Promise<void> =>
    app.notices.attempt(() => app.prefer(() => change));

function requireSelectors(selectors: readonly string[]): void {
  const bad = selectors.find((selector) => !CSS.supports(`selector(:is(${selector}))`));
  if (bad) throw formError(`"${bad}" is not a CSS selector.`, 'The setting was not saved.');
}

export function healingSettings(app: Workbench): TemplateResult[] {
  const { healing, threshold, autoAccept, autoAcceptFrom, autoAcceptConfirmed, testIdAttributes } = app.preferences;
  const save = saver(app);
  const modes = [
    ['on', 'On'],
    ['strict', 'Strict'],
    ['off', 'Off'],
  ] as const;
  const share = { unit: '%', min: 50, max: 100 };
  const saveAttributes = (names: string[]): Promise<void> =>
    app.notices.attempt(() => {
      const bad = names.find((name) => !/^[a-z_][\w-]*$/i.test(name));
      if (bad)
        throw usageError(
          `"${bad}" is not the name of an attribute.`,
          'The setting was not saved.',
          'Write one name per line.',
        );
      return save({ testIdAttributes: names });
    });
  return [
    settingRow(
      'Healing',
      'Strict fails a step that would heal, and shows the element that it found.',
      segments('Healing', modes, healing, (mode) => save({ healing: mode })),
    ),
    numberRow('Confidence needed', 'Below this, a step fails rather than heals. Lower values risk wrong clicks.', {
      ...share,
      value: threshold * 100,
      save: (value) => save({ threshold: value / 100 }),
    }),
    switchRow('Auto-accept', 'Rewrites steps after a run that passed, with no review.', autoAccept, (on) =>
      save({ autoAccept: on }),
    ),
    numberRow('Auto-accept from', "Heals that are less sure, and a model's picks, still wait for you.", {
      ...share,
      value: autoAcceptFrom * 100,
      save: (value) => save({ autoAcceptFrom: value / 100 }),
    }),
    switchRow(
      'Only confirmed heals',
      'Auto-accept a heal only if its outcome has confirmed it.',
      autoAcceptConfirmed,
      (on) => save({ autoAcceptConfirmed: on }),
    ),
    listRow(
      'Test-id attributes',
      'One per line. Empty means data-testid and its common variants.',
      'data-testid',
      testIdAttributes,
      saveAttributes,
    ),
  ];
}

export function timingSettings(app: Workbench): TemplateResult[] {
  const { timeout, navigationTimeout, pace, retries } = app.preferences;
  const save = saver(app);
  const seconds = { unit: 's', max: 600, step: 'any' } as const;
  return [
    numberRow('Step timeout', 'How long a step waits for its element or its assertion.', {
      ...seconds,
      min: 0.1,
      value: timeout / 1000,
      save: (value) => save({ timeout: value * 1000 }),
    }),
    numberRow('Page timeout', 'How long a page may take to load.', {
      ...seconds,
      min: 1,
      value: navigationTimeout / 1000,
      save: (value) => save({ navigationTimeout: value * 1000 }),
    }),
    settingRow(
      'Pace',
      'Fast waits only while the app is working. Recorded keeps your pause before each step.',
      segments('Pace', PACES, pace, (pace) => save({ pace })),
    ),
    numberRow('Retries', 'A flow that passes only on a retry is marked as flaky.', {
      unit: 'times',
      min: 0,
      max: 5,
      value: retries,
      save: (value) => save({ retries: value }),
    }),
  ];
}

export function checkSettings(app: Workbench): TemplateResult[] {
  const { checks, outcomes } = app.preferences;
  const save = (change: Partial<CheckSettings>): Promise<void> =>
    app.notices.attempt(() => {
      requireSelectors(change.masks ?? []);
      return app.prefer((now) => ({ checks: { ...now.checks, ...change } }));
    });
  const level = (name: CheckName, title: string, help: string): TemplateResult =>
    settingRow(
      title,
      help,
      segments(title, LEVELS, checks[name], (value) => save({ [name]: value })),
    );
  return [
    switchRow(
      'Outcomes',
      'Each step must send and show what it did when it was recorded.',
      outcomes === 'check',
      (on) => saver(app)({ outcomes: on ? 'check' : 'off' }),
    ),
    level('console', 'Console errors', 'Errors that the app logs or does not catch.'),
    level('network', 'Failed requests', 'Requests that get no answer, or a 4xx or 5xx one.'),
    level('accessibility', 'Accessibility', 'axe-core looks at the page. Slows each step.'),
    level('visual', 'Visual difference', 'Compares a screenshot with the baseline that you approved. Slows each step.'),
    numberRow('Pixels that may differ', 'Of the whole screenshot.', {
      unit: '%',
      min: 0,
      max: 100,
      step: 'any',
      value: checks.visualTolerance,
      save: (visualTolerance) => save({ visualTolerance }),
    }),
    listRow(
      'Masks',
      'CSS selectors, one per line, of what the visual check leaves out.',
      '.clock',
      checks.masks,
      (masks) => save({ masks }),
    ),
    listRow(
      'Ignore',
      'Errors and findings that contain one of these texts are ignored.',
      '/analytics',
      checks.ignore,
      (ignore) => save({ ignore }),
    ),
  ];
}

import { create, Overlay, realEvent, shield } from '../recorder-ui/overlay.js';
import { toolbarStyles } from '../recorder-ui/toolbar.styles.js';
import type { Flow } from '../sdk/model/flow.js';
import { count } from './ui/format.js';

export type Choice = 'record' | 'run' | 'recover';

/** Asks over the app, which stays as it is. Undefined if the person closes the question. */
export function chooseAction(flowCount: number, unfinished: Flow | undefined): Promise<Choice | undefined> {
  const shown = new AbortController();
  shield(window, shown.signal);
  const { root } = new Overlay(document, toolbarStyles, shown.signal);
  return new Promise<Choice | undefined>((resolve) => {
    const button = (text: string, choice?: Choice, more = {}): HTMLElement =>
      create('button', { onclick: () => resolve(choice), ...more }, text);
    const record = button('Record', 'record', { className: 'primary' });
    const panel = create(
      'section',
      { className: 'panel', role: 'dialog', ariaLabel: 'Heal' },
      create(
        'header',
        {},
        create('strong', {}, 'Heal'),
        create('span', { className: 'count' }, `${count(flowCount, 'flow')} on this site`),
        button('×', undefined, { className: 'quiet', ariaLabel: 'Close' }),
      ),
      ...(unfinished
        ? [
            create(
              'div',
              { className: 'notice warning' },
              create(
                'p',
                {},
                `"${unfinished.name}" has ${count(unfinished.steps.length, 'step')}, and was not finished.`,
              ),
              button('Recover', 'recover'),
            ),
          ]
        : []),
      create('div', { className: 'actions' }, ...(flowCount ? [button('Run', 'run')] : []), record),
    );
    panel.addEventListener(
      'keydown',
      (event) => realEvent<KeyboardEvent>(event).key === 'Escape' && resolve(undefined),
    );
    root.append(panel);
    record.focus();
  }).finally(() => shown.abort());
}

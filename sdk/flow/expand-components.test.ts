import { expect } from '@open-wc/testing';
import type { Component } from '../model/component.js';
import { expandComponents } from './expand-components.js';
import type { Flow } from '../model/flow.js';
import type { Step } from '../model/step.js';

const use = (id: string, component: string, given?: object): Step => ({
  id,
  command: 'useComponent',
  args: { component, with: given },
});
const say = (id: string, text: string): Step => ({ id, command: 'assertPageText', args: { text } });
const expanded = (steps: Step[], components: Component[]) =>
  expandComponents({ format: 1, id: 'flow', name: 'Flow', secrets: [], steps, components } as Flow).steps;

describe('expanding components', () => {
  const greet = {
    id: 'greet',
    name: 'Greet',
    parameters: { who: 'all' },
    steps: [say('hi', 'Hi ${who}, $${who} ${other}')],
  };

  it('fills in parameters and their defaults, and leaves other variables and escapes for the run', () => {
    const steps = expanded([use('a', 'greet'), use('b', 'greet', { who: '${name}' })], [greet]);
    expect(steps).to.deep.equal([say('a/hi', 'Hi all, $${who} ${other}'), say('b/hi', 'Hi ${name}, $${who} ${other}')]);
  });

  it('hands a parameter down to an inner component', () => {
    const outer = { id: 'outer', name: 'Outer', steps: [use('in', 'greet', { who: 'Dr ${who}' })] };
    expect(expanded([use('a', 'outer', { who: 'Ada' })], [outer, greet])[0]?.args.text).to.match(/^Hi Dr Ada,/);
  });

  it("leaves a fingerprint's words alone", () => {
    const target = { name: 'Row', replace: { Ada: '${who}' }, fingerprint: { text: '${who}' } };
    const [step] = expanded(
      [use('a', 'greet')],
      [{ ...greet, steps: [{ id: 'x', command: 'click', args: { target } }] }],
    );
    expect(step?.args.target).to.deep.equal({ ...target, replace: { Ada: 'all' } });
  });

  it("fills in a query and a dialog's answer", () => {
    const target = { name: 'Row', query: { text: '${who}' } };
    const dialog = { type: 'prompt', message: 'Name?', accept: true, text: '${who}' };
    const steps = [{ id: 'x', command: 'click', dialogs: [dialog], args: { target } }];
    const [step] = expanded([use('a', 'greet')], [{ ...greet, steps }]);
    expect([step.args.target.query.text, step.dialogs[0].text]).to.deep.equal(['all', 'all']);
  });

  it('lets the run go on after a failure in a soft use', () => {
    expect(expanded([{ ...use('a', 'greet'), soft: true }], [greet])[0]?.soft).to.equal(true);
  });

  it('disables all the steps of a disabled use', () => {
    expect(expanded([{ ...use('a', 'greet'), disabled: true }], [greet])[0]?.disabled).to.equal(true);
  });

  const chain = (length: number, uses: number): Component[] =>
    Array.from({ length }, (_, level) => ({
      id: `c${level}`,
      name: `C${level}`,
      steps: Array.from({ length: uses }, (_, index) =>
        level + 1 < length ? use(`u${index}`, `c${level + 1}`) : say(`s${index}`, 'x'),
      ),
    }));

  it('refuses a missing component, a loop, deep nesting and a flood of steps', () => {
    expect(() => expanded([use('a', 'none')], [])).to.throw(/does not hold/);
    expect(() => expanded([use('a', 'loop')], [{ id: 'loop', name: 'Loop', steps: [use('b', 'loop')] }])).to.throw(
      /uses itself/,
    );
    expect(() => expanded([use('a', 'c0')], chain(9, 1))).to.throw(/more than 8 deep/);
    expect(() => expanded([use('a', 'c0')], chain(8, 100))).to.throw(/more than 10000 steps/);
  });

  it('refuses parameters that multiply into a flood of text', () => {
    const grow = { a: '${a}'.repeat(2000) };
    const levels = [0, 1, 2, 3].map((level) => ({
      id: `c${level}`,
      name: 'C',
      steps: [level < 3 ? use('u', `c${level + 1}`, grow) : say('s', '${a}')],
    }));
    expect(() => expanded([use('a', 'c0', { a: 'x'.repeat(500) })], levels)).to.throw(/characters/);
  });
});

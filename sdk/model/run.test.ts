import { expect } from '@open-wc/testing';
import { summariseRun } from './run.js';

const heal = { stepId: 'a', argument: 'target' };

function afterRounds(...statuses) {
  const results = statuses.map((status) => ({ stepId: 'a', status, ...(status === 'healed' && { heals: [heal] }) }));
  return summariseRun([
    { type: 'run-started', at: 0, steps: [{ stepId: 'a' }] },
    ...results.map((result) => ({ type: 'step-finished', at: 1, index: 0, result })),
    { type: 'run-finished', at: 2, status: statuses.includes('failed') ? 'failed' : 'passed' },
  ]);
}

describe('a step in a loop', () => {
  it('keeps the heal of an earlier round', () => {
    const run = afterRounds('healed', 'passed', 'skipped');
    expect([run.steps[0].status, run.heals]).to.deep.equal(['healed', [heal]]);
  });

  it('keeps a failure, whichever round it was in', () => {
    expect(afterRounds('healed', 'failed', 'healed').steps[0].status).to.equal('failed');
  });
});

import { expect } from '@open-wc/testing';
import type { Flow } from '../model/flow.js';
import { approveHeal } from './heal-review.js';
import type { Heal } from '../model/run.js';
import type { Target } from '../model/target.js';

function nameAfterApproval(name: string, was: string, now: string | undefined): string {
  const [before, after] = [was, now].map((visibleText) => ({ selectors: [], tag: 'button', name: visibleText }));
  const steps = [{ id: 'one', command: 'click', args: { target: { name, fingerprint: before } } }];
  const flow: Flow = { format: 1, id: 'flow', name: 'Flow', secrets: [], steps };
  const heal = { stepId: 'one', argument: 'target', before, after } as Heal;
  return (approveHeal(flow, heal).steps[0]?.args.target as Target).name;
}

describe('an approved heal', () => {
  it('gives the step the new text', () => {
    expect(nameAfterApproval("'Remove' in the 'Ada' row", 'Remove', 'Delete')).to.equal("'Delete' in the 'Ada' row");
    expect(nameAfterApproval('Email', 'Email', 'Email address')).to.equal('Email address');
    expect(nameAfterApproval("'Pay'", 'Pay', 'Pay $&')).to.equal("'Pay $&'");
  });

  it('keeps a name that a person gave, or that the new element cannot better', () => {
    expect(nameAfterApproval('the big Save button', 'Save', 'Store')).to.equal('the big Save button');
    for (const now of [undefined, 'Save •••abcde', 'Save '.repeat(9)])
      expect(nameAfterApproval("'Save'", 'Save', now)).to.equal("'Save'");
  });
});

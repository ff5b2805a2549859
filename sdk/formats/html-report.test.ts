import { expect } from '@open-wc/testing';
import type { RunEvent } from '../model/run.js';
import { htmlReport } from './html-report.js';

describe('the HTML report', () => {
  it('keeps text from the app and the flow as text', () => {
    const text = '"></title></style><script>x</script><img src=x> & \'';
    const problem = { code: 'assertion-failed', what: text, why: text, next: `${text}\0\x1b` } as const;
    const step = { stepId: 'a', description: text };
    const checks = [{ check: text, status: 'warned' as const, details: [text] }];
    const events: RunEvent[] = [
      { at: 0, type: 'run-started', runId: 'r', flowId: 'f', flowName: text, stage: 'frame', steps: [step] },
      { at: 0, type: 'step-started', index: 0 },
      { at: 1, type: 'console', level: 'error', text },
      { at: 1, type: 'request', method: text, url: text, failure: text, duration: 1 },
      {
        at: 2,
        type: 'step-finished',
        index: 0,
        result: { ...step, status: 'failed', duration: 2, problem, checks, notes: [text] },
      },
      { at: 2, type: 'run-finished', status: 'failed' },
    ];
    const report = htmlReport(
      [{ events, label: text, pictures: { 0: [{ caption: text, src: 'https://elsewhere.example/' }] } }],
      text,
    );
    const page = new DOMParser().parseFromString(report, 'text/html');
    expect(page.querySelectorAll('script, img')).to.have.length(0);
    expect([page.title, page.querySelector('.failure strong')?.textContent]).to.deep.equal([text, text]);
    expect(report.includes('\0') || report.includes('\x1b')).to.equal(false);
  });

  it('tells of each failed step, and of a flow that never began', () => {
    const problem = (what) => ({ code: 'assertion-failed', what, why: 'Why.', next: 'Next.' }) as const;
    const steps = ['First', 'Second'].map((stepId) => ({ stepId, description: 'Verify' }));
    const events: RunEvent[] = [
      { at: 0, type: 'run-started', runId: 'r', flowId: 'f', flowName: 'Soft', stage: 'frame', steps },
      ...steps.map((step, index): RunEvent => {
        const result = { ...step, status: 'failed' as const, duration: 1, problem: problem(step.stepId) };
        return { at: 1, type: 'step-finished', index, result };
      }),
      { at: 2, type: 'run-finished', status: 'failed' },
    ];
    const report = htmlReport([{ events }, { name: 'Crashed', problem: problem('Third') }, { name: 'Interrupted' }]);
    const page = new DOMParser().parseFromString(report, 'text/html');
    const texts = (selector) => [...page.querySelectorAll(selector)].map(({ textContent }) => textContent);
    expect(texts('strong')).to.deep.equal(['First', 'Second', 'Third']);
    expect(texts('h2')).to.deep.equal(['failed Soft', 'failed Crashed', 'stopped Interrupted']);
    expect(report).to.contain('0 of 3 runs passed');
  });
});

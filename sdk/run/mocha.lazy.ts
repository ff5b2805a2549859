import { loadAxe } from '../checks/load-axe.js';
import { stepChecks } from '../checks/step-checks.js';
import { problemText } from '../model/problem.js';
import { setAssetBase } from '../runtime/assets.js';
import { CLEAR_COOKIES, type FlowTest } from './flow-test.js';
import { replayInBrowser } from './replay.js';

declare const it: (
  title: string,
  body: (this: { timeout(limit: number): void; retries(count: number): void; skip(): never }) => Promise<void>,
) => void;

const HEAL_FOLDER = import.meta.url.replace(/[^/]*$/, '');
setAssetBase(HEAL_FOLDER);

/** Declares a Mocha test that replays the flow in a frame of this page. */
export function testFlow({ title, flow, baseUrl, checks, retries, ...options }: FlowTest): void {
  it(title, async function () {
    // Each step has its own limit.
    this.timeout(0);
    if (retries) this.retries(retries);
    await fetch(HEAL_FOLDER + CLEAR_COOKIES);
    const container = document.body.appendChild(document.createElement('div'));
    Object.assign(container.style, { position: 'fixed', inset: '0' });
    const { run, stage } = await replayInBrowser(flow, {
      ...options,
      container,
      afterStep: stepChecks(checks, { loadAxe }),
      baseUrl: new URL(baseUrl, location.href).href,
    });
    await stage.close();
    container.remove();

    for (const { targetName, confidence } of run.heals)
      console.log(`Healed ${targetName}, ${Math.floor(confidence * 100)}% sure.`);
    const failures = run.steps.flatMap(({ number, description, problem }, index) =>
      problem ? `Step ${number ?? index + 1}: ${description}\n${problemText(problem)}` : [],
    );
    if (run.status === 'passed') return;
    if (flow.quarantined) this.skip();
    // The runner repeats the message of an error that has neither a stack nor an expectation.
    throw Object.assign(new Error(failures.join('\n')), { stack: '', expected: true });
  });
}

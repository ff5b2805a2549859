import type { eventWithTime } from '@rrweb/types';
import type { Findings } from '../checks/check.js';
import { loadAxe } from '../checks/load-axe.js';
import { stepChecks } from '../checks/step-checks.js';
import type * as Visual from '../checks/visual.lazy.js';
import { fetchAssets } from '../results/fetch-assets.js';
import { packCapture } from '../results/packed-capture.js';
import type { FrameStage } from '../frame-stage/frame-stage.js';
import { dumpPage } from '../injected/dump-page.js';
import type { RunEvent } from '../model/run.js';
import { maskEverydaySecrets } from '../observe/capture/mask-events.js';
import { secretElements } from '../observe/capture/secret-elements.js';
import { maskedElements } from '../injected/check-functions.js';
import { loadPart, setAssetBase } from '../runtime/assets.js';
import { toBase64 } from '../util/base64.js';
import { CLEAR_COOKIES, HOST_CALL, type FlowTest, type HostCall, type TestEnd } from './flow-test.js';
import { replayInBrowser } from './replay.js';

declare const it: (
  title: string,
  body: (this: { timeout(limit: number): void; skip(): never }) => Promise<void>,
) => void;

const HEAL_FOLDER = import.meta.url.replace(/[^/]*$/, '');
setAssetBase(HEAL_FOLDER);

async function ask<Answer>(call: HostCall): Promise<Answer> {
  const response = await fetch(HEAL_FOLDER + HOST_CALL, {
    method: 'POST',
    headers: { 'x-heal': '1' },
    body: JSON.stringify(call),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}

async function screenshotOf({ window, masking }: FrameStage, masks: readonly string[] = []): Promise<string> {
  const { screenshot } = await loadPart<typeof Visual>('visual');
  const file = await screenshot(window, [
    ...maskedElements(window, masks, []),
    ...secretElements(window.document, masking),
  ]);
  return toBase64(new Uint8Array(await file.arrayBuffer()));
}

async function failureOf(stage: FrameStage): Promise<{ png?: string; html?: string }> {
  try {
    return { html: dumpPage(stage.window.document, stage.masking), png: await screenshotOf(stage) };
  } catch {
    // No page is open, or its policy forbids the drawing.
    return {};
  }
}

/** True if it passed. */
async function runOnce({ key, flow, baseUrl, checks, ...options }: FlowTest): Promise<boolean> {
  await fetch(HEAL_FOLDER + CLEAR_COOKIES);
  const container = document.body.appendChild(document.createElement('div'));
  Object.assign(container.style, { position: 'fixed', inset: '0' });
  const [events, captured]: [RunEvent[], eventWithTime[][]] = [[], []];
  let failure = {};
  const { run, stage } = await replayInBrowser(flow, {
    ...options,
    container,
    baseUrl: new URL(baseUrl, location.href).href,
    onEvent: (event) => events.push(event),
    onCapture: (part) => captured.push(part),
    afterStep: stepChecks(checks, {
      loadAxe,
      visual: async ({ step, stage }) =>
        ask<Findings>({ key, type: 'screenshot', step, png: await screenshotOf(stage as FrameStage, checks.masks) }),
    }),
    beforeRestore: async (stage, { status }) => void (failure = status === 'failed' ? await failureOf(stage) : {}),
  });
  await stage.close();
  container.remove();
  maskEverydaySecrets(captured.flat(), stage.masking.redactor);
  await ask({ key, type: 'try', events, capture: await packCapture(captured.flat(), fetchAssets()), ...failure });
  return run.status === 'passed';
}

/** Declares a Mocha test that replays the flow in a frame of this page. */
export function testFlow(test: FlowTest): void {
  it(test.title, async function () {
    // Each step has its own limit.
    this.timeout(0);
    for (let retry = 0; !(await runOnce(test)) && retry < test.retries; retry++);
    const { outcome, text } = await ask<TestEnd>({ key: test.key, type: 'end' });
    // The runner repeats the message of an error that has neither a stack nor an expectation.
    if (outcome === 'failed' || outcome === 'stopped')
      throw Object.assign(new Error(text), { stack: '', expected: true });
    if (text) console.log(`${test.title}\n${text}`);
    if (outcome === 'quarantined') this.skip();
  });
}

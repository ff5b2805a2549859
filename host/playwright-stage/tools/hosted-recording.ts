import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame, Page } from 'playwright-core';
import { recordedCommands } from '../../../sdk/commands/recorded-commands.js';
import { parseFlow } from '../../../sdk/formats/flow-file.js';
import type { Flow } from '../../../sdk/model/flow.js';
import type { Redactor } from '../../../sdk/secrets/redactor.js';
import { flowOf } from '../../../sdk/record/flow-of.js';
import type { HostedOptions, Progress } from '../../../sdk/record/hosted-wire.js';
import { RECORDER_BINDING, RECORDER_KEY } from '../../../sdk/injected/host/wire.js';
import type { RecorderOptions } from '../../../sdk/stage/tools/stage-tools.js';
import { DIST } from '../../dist-folder.js';
import { answered } from '../driver-link.js';
import { StepPictures } from './step-pictures.js';

const TIMEOUT_MS = 10_000;
const RECORDED = new Set(Object.values(recordedCommands).map(({ name }) => name));

interface Recording extends HostedOptions {
  camera: StepPictures | undefined;
  page: Page;
  origin: string;
  /** Older versions of Playwright cannot take a script back. It then gets no options, and does nothing. */
  script?: { dispose(): Promise<void> } | undefined;
}

/** Runs the recorder in each page of a tab, and keeps its steps across page loads and after the tab has closed. */
export class HostedRecording {
  readonly #redactor: Redactor;
  readonly #bound = new WeakSet<Page>();
  readonly #screenshot: () => Promise<string>;
  #recording: Recording | undefined;
  #pictures: Record<string, string> = {};

  /** `screenshot` covers secrets, and gives base64. */
  constructor(redactor: Redactor, screenshot: () => Promise<string>) {
    this.#redactor = redactor;
    this.#screenshot = screenshot;
  }

  takePictures(): Record<string, string> {
    const pictures = this.#pictures;
    this.#pictures = {};
    return pictures;
  }

  get isActive(): boolean {
    return !!this.#recording;
  }

  #onMessage(frame: Frame, progress: Progress | undefined): HostedOptions | null {
    const recording = this.#recording;
    if (frame !== recording?.page.mainFrame() || new URL(frame.url()).origin !== recording.origin) return null;
    const { name, state, secrets, testIdAttributes } = recording;
    if (!progress) return { name, state, secrets, testIdAttributes };
    const kept = state?.steps.slice(0, progress.from) ?? [];
    recording.state = { ...progress.state, steps: [...kept, ...progress.state.steps] };
    for (const [name, value] of Object.entries(progress.secrets)) {
      secrets[name] = String(value);
      this.#redactor.set(`${recording.state.head.id}:${name}`, String(value));
    }
    recording.camera?.notice(recording.state.steps.map(({ step }) => step));
    return null;
  }

  async start(page: Page, { name, pictures, testIdAttributes }: RecorderOptions): Promise<void> {
    const { origin } = new URL(page.url());
    const bundle = readFileSync(join(DIST, 'heal-hosted-recorder.js'), 'utf8');
    const source = `if (window === top && location.origin === ${JSON.stringify(origin)}) (() => {${bundle}\n})();`;
    if (!this.#bound.has(page))
      await page.exposeBinding(RECORDER_BINDING, ({ frame }, progress?: Progress) => this.#onMessage(frame, progress));
    this.#bound.add(page);
    this.#recording = {
      page,
      origin,
      name,
      secrets: {},
      testIdAttributes,
      camera: pictures ? new StepPictures(this.#screenshot) : undefined,
    };
    this.#recording.script = await page.addInitScript(source);
    await page.evaluate(source);
    await page.waitForFunction((key) => Symbol.for(key) in window, RECORDER_KEY, { timeout: TIMEOUT_MS });
  }

  async stop(): Promise<Flow | null> {
    const recording = this.#recording;
    if (!recording) return null;
    const finishing = recording.page.evaluate(
      (key) => (Reflect.get(window, Symbol.for(key)) as (() => Promise<void>) | undefined)?.(),
      RECORDER_KEY,
    );
    // The person may have closed the tab. Its steps are here already.
    await answered(recording.page.mainFrame(), TIMEOUT_MS, finishing).catch(() => undefined);
    this.#recording = undefined;
    this.#pictures = (await recording.camera?.finish()) ?? {};
    await recording.script?.dispose().catch(() => undefined);
    if (!recording.state) return null;
    // The steps come from the page, which must not slip in a script.
    const steps = recording.state.steps.map(({ step }) => step).filter(({ command }) => RECORDED.has(command));
    return parseFlow(JSON.parse(JSON.stringify(flowOf(recording.state.head, steps))));
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import pTimeout from 'p-timeout';
import { HealError } from '../../sdk/model/problem.js';
import type { PageDriver } from '../../sdk/injected/host/page-driver.js';
import {
  DRIVER_KEY,
  PageGone,
  unlessGone,
  type CapturePart,
  type DriverApi,
  type ElementRef,
  type PageActivity,
  type Reply,
} from '../../sdk/injected/host/wire.js';
import { pack, unpack } from '../../sdk/util/packing.js';
import { DIST } from '../dist-folder.js';
import { explainFailure } from './browser-problems.js';
import { evaluateText } from './evaluate.js';

type DriverCalls = Omit<PageDriver, 'capture'>;
type Result<Name extends keyof DriverCalls> = Awaited<ReturnType<DriverCalls[Name]>>;

/** About as old as an answer is when it arrives. */
const FRESH_MS = 4;

const lastHeard = new WeakMap<Frame, { activity: PageActivity; at: number }>();
let script: string | undefined;

/** The driver watches the page's timers and may shift its clock, so it gets the browser's own. */
export function driverScript(): string {
  script ??= `((setTimeout, requestAnimationFrame, Date) => {${readFileSync(join(DIST, 'heal-driver.js'), 'utf8')}\n})(setTimeout, requestAnimationFrame, ((now) => new Proxy(Date, { get: (real, key) => (key === 'now' ? now : real[key]) }))(Date.now));`;
  return script;
}

const callSource = (call: unknown[], captureKey?: string): string =>
  `window[Symbol.for(${JSON.stringify(DRIVER_KEY)})]?.ask(${JSON.stringify(pack(call))}, ${JSON.stringify(captureKey)})`;

/** The source of a call, as an expression that is undefined in a page without a driver. */
export const driverCall = <Name extends keyof DriverCalls>(
  name: Name,
  ...args: Parameters<DriverCalls[Name]>
): string => callSource([name, ...args]);

/** Gets what the top frames' drivers have captured. */
export interface CaptureSink {
  /** Empty for a tab that is not to be captured. */
  keyFor(page: Page): string;
  add(part: CapturePart): void;
}

export const captureSinks = new WeakMap<Frame, CaptureSink>();

const heldUntil = new WeakMap<BrowserContext, number>();

/** A page that shows a dialog answers nothing, and is not stuck. */
export function whileHeld<T>(context: BrowserContext, answer: Promise<T>): Promise<T> {
  heldUntil.set(context, Infinity);
  return answer.finally(() => heldUntil.set(context, performance.now()));
}

/** Playwright waits for ever on a page that is stuck. */
export async function answered<T>(frame: Frame, timeout: number, work: Promise<T>): Promise<T> {
  const problem = {
    code: 'page-unresponsive',
    what: `The page did not answer for ${timeout / 1000} s.`,
    why: 'Its script is stuck, or the next page does not arrive.',
    next: 'Check that the app is running, or raise the navigation timeout.',
  } as const;
  const wasHeld = (): boolean => performance.now() - (heldUntil.get(frame.page().context()) ?? -Infinity) < timeout;
  const fallback = (): Promise<T> => (wasHeld() ? wait() : Promise.reject(new HealError(problem)));
  const wait = (): Promise<T> => pTimeout(work, { milliseconds: timeout, fallback });
  try {
    return await wait();
  } catch (error) {
    throw explainFailure(error, frame);
  }
}

/** The connection to the driver in one frame. `via` is the frame element around it, for a frame of another origin. */
export class DriverLink {
  constructor(
    readonly frame: Frame,
    readonly timeout: number,
    readonly via?: { link: DriverLink; ref: ElementRef },
  ) {}

  /** Throws `PageGone` if the document is unloaded before it has answered. */
  async ask<Name extends keyof DriverCalls>(name: Name, ...args: Parameters<DriverCalls[Name]>): Promise<Result<Name>> {
    const sink = captureSinks.get(this.frame);
    const send = () =>
      this.within(evaluateText(this.frame, callSource([name, ...args], sink?.keyFor(this.frame.page()))));
    // A page that was open before the stage has no agent yet.
    const packed = (await send()) ?? (await this.within(this.frame.evaluate(driverScript())).then(send));
    const reply = packed && (unpack(packed) as Reply);
    if (!reply || 'gone' in reply) throw new PageGone();
    if ('problem' in reply) throw new HealError(reply.problem);
    if (reply.capture) sink?.add(reply.capture);
    lastHeard.set(this.frame, { activity: reply.activity, at: performance.now() });
    return reply.value as Result<Name>;
  }

  async activity(): Promise<PageActivity> {
    const last = lastHeard.get(this.frame);
    return last && performance.now() - last.at < FRESH_MS ? last.activity : this.ask('activity');
  }

  /** For what no longer matters once the page has gone. */
  async askIfThere<Name extends keyof DriverCalls>(
    name: Name,
    ...args: Parameters<DriverCalls[Name]>
  ): Promise<Result<Name> | undefined> {
    return this.ask(name, ...args).catch(unlessGone);
  }

  within<T>(work: Promise<T>): Promise<T> {
    lastHeard.delete(this.frame);
    return answered(this.frame, this.timeout, work);
  }

  /** Undefined while the frame element shows nothing. */
  async enter(ref: ElementRef): Promise<DriverLink | undefined> {
    const element = await this.within(
      this.frame.evaluateHandle(
        ([key, ref]): Node => {
          try {
            return (Reflect.get(window, Symbol.for(key)) as DriverApi).element(ref);
          } catch {
            // Its page has gone.
            return document;
          }
        },
        [DRIVER_KEY, ref] as const,
      ),
    );
    const frame = await element.asElement()?.contentFrame();
    await element.dispose();
    return frame ? new DriverLink(frame, this.timeout, { link: this, ref }) : undefined;
  }
}

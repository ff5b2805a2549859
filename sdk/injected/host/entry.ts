// A host runs this in every document, before the app's own scripts.
import { HealError, messageOf } from '../../model/problem.js';
import { pack, unpack } from '../../util/packing.js';
import { giveWayToCaller } from '../../locate/refs.js';
import { keepEarlyErrors } from '../../observe/early-errors.js';
import { PageDriver } from './page-driver.js';
import { DRIVER_KEY, PageGone, type DriverApi, type Reply } from './wire.js';

const key = Symbol.for(DRIVER_KEY);

function install(): void {
  keepEarlyErrors();
  const driver = new PageDriver();
  const methods = driver as unknown as Record<string, (...args: unknown[]) => unknown>;
  async function answer([name, ...args]: [string, ...unknown[]], captureKey: string | undefined): Promise<Reply> {
    giveWayToCaller();
    try {
      if (captureKey !== undefined) driver.capture.follow(captureKey);
      const value = await methods[name]?.(...args);
      return { value, activity: driver.activity(), capture: captureKey ? driver.capture.take() : undefined };
    } catch (error) {
      if (error instanceof PageGone) return { gone: true };
      if (error instanceof HealError) return { problem: error.problem };
      throw new Error(messageOf(error), { cause: error });
    }
  }
  const api: DriverApi = {
    ask: async (packed, captureKey) => pack(await answer(unpack(packed) as [string], captureKey)),
    element: (ref) => driver.element(ref),
  };
  Object.defineProperty(window, key, { value: api });
}

// A frame of its parent's origin is watched by the parent's agent.
if (!window.frameElement && !(key in window)) install();

// What pointer and keyboard commands share: keys and buttons that stay down.
import * as z from 'zod/mini';
import type { StageInput } from '../stage/stage.js';
import { help } from './schemas.js';
import { LONG_HOLD_MS, MAX_HOLD_MS } from '../model/timing.js';

export const duration = (description: string): z.ZodMiniOptional<z.ZodMiniNumber<number>> =>
  help(z.optional(z.number().check(z.gte(0), z.lte(MAX_HOLD_MS))), description);

export const isLongHold = (hold = 0): boolean => hold >= LONG_HOLD_MS;

export const forSeconds = (hold = 0): string => (isLongHold(hold) ? ` for ${Math.round(hold / 100) / 10} s` : '');

/** Presses the keys before `act` looks for its element, which may show only then. One that an earlier step holds stays down. */
export async function holding<T>(input: StageInput, keys: readonly string[] = [], act: () => Promise<T>): Promise<T> {
  const pressed: string[] = [];
  try {
    for (const key of keys) {
      if (await input.isKeyDown(key)) continue;
      pressed.unshift(key);
      await input.keyDown(key);
    }
    return await act();
  } finally {
    for (const key of pressed) await input.keyUp(key);
  }
}

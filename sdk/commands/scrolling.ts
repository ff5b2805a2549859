import * as z from 'zod/mini';
import { targetSchema } from '../model/target.js';
import { defineCommand } from './command.js';
import { help } from './schemas.js';

/** Views to look through, on either side, for a row that is no longer where it was. */
const SEARCHED_VIEWS = 40;

export const scroll = defineCommand({
  name: 'scroll',
  summary: 'Scroll the page or an element, for lists that load or draw rows as they come into view.',
  access: 'input',
  recorder: { neverNavigates: true },
  input: z.strictObject({
    x: help(z._default(z.number(), 0), 'Pixels from the left.'),
    y: help(z._default(z.number(), 0), 'Pixels from the top.'),
    target: z.optional(targetSchema),
  }),
  describe: ({ target, y }) => `Scroll ${target?.name ?? 'the page'} to ${Math.round(y)} px`,

  async run({ target, x, y }, { stage, locate, untilSettled, offerSearch }) {
    const scroller = target && (await locate(target));
    async function scrollTo(top: number): Promise<{ y: number; viewHeight: number }> {
      const reached = await (scroller ? scroller.call('scrollTo', x, top) : stage.call('scrollTo', x, top));
      // The scroll event comes with one frame, and what the app draws for it with the next.
      await stage.nextFrame();
      await stage.nextFrame();
      await stage.settle();
      return reached;
    }

    // An endless list grows each time its end comes into view.
    let reached = await scrollTo(y);
    for (let before = -1; reached.y < y - 1 && reached.y > before; reached = await scrollTo(y)) {
      before = reached.y;
      await untilSettled();
    }

    const tops = Array.from({ length: SEARCHED_VIEWS }, (_, index) => (index + 1) * reached.viewHeight * 0.9)
      .flatMap((distance) => [reached.y + distance, reached.y - distance])
      .filter((top) => top > -reached.viewHeight);
    let end = Infinity;
    tops.push(y);
    offerSearch(async () => {
      let top = tops.shift();
      while (top !== undefined && top > end && top !== y) top = tops.shift();
      if (top !== undefined && (await scrollTo(top)).y < top - 1) end = top;
      return top !== undefined;
    });
  },
});

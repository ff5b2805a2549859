import * as z from 'zod/mini';
import { HealError, type Problem } from '../model/problem.js';
import { positionSchema, targetSchema, type Target } from '../model/target.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import { defineCommand, PLAIN_CLICK, type CommandContext } from './command.js';
import { flag, help } from './schemas.js';
import { chordName } from './descriptions.js';
import { duration, forSeconds, holding, isLongHold } from './holding.js';
import type { ElementPoint } from '../stage/stage.js';

const position = help(z.optional(positionSchema), 'Where in the element, from 0 to 1. Unset: its middle.');

const button = help(z.optional(z.enum(['left', 'middle', 'right'])), 'Unset: left.');
const modifiers = help(
  z.optional(z.array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']))),
  'Keys to hold.',
);

const pressShape = {
  button,
  modifiers,
  whileDisabled: flag('Do not wait for it to be enabled: it answers although it is marked aria-disabled.'),
  position,
  target: targetSchema,
};
const clickInput = z.strictObject({ hold: duration('Milliseconds that the button stays down.'), ...pressShape });

type ClickArgs = z.output<typeof clickInput>;

/** Such as "Shift-right-click". */
function gestureName(verb: string, { button, modifiers = [] }: Pick<ClickArgs, 'button' | 'modifiers'>): string {
  const words = [...modifiers.map(chordName), ...(button && button !== 'left' ? [button] : []), verb].join('-');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function describeClick(verb: string, args: ClickArgs): string {
  const { target, hold } = args;
  const name = gestureName(isLongHold(hold) ? 'hold' : verb, args);
  if (name === 'Click' && target.menu) return `Select ${target.name} from ${target.menu}`;
  return `${name} ${target.name}${forSeconds(hold)}`;
}

async function press(count: number, args: ClickArgs, context: CommandContext): Promise<void> {
  const { target, button = 'left', modifiers, hold } = args;
  const {
    stage: { input },
    point,
    sleep,
    expectsChange,
  } = context;
  const purpose = args.whileDisabled ? 'hover' : 'press';
  // A click that comes before its handler is lost, and a second one could do the thing twice.
  const aim = {
    position: args.position,
    purpose,
    awaitListener: expectsChange,
    isClick: count === 1 && button === 'left' && !hold,
  } as const;
  await holding(input, modifiers, async () => {
    await point(target, aim, (at) => (hold ? input.hold(at, button) : input.click(at, { button, count })));
    if (hold) await sleep(hold).finally(() => input.release());
  });
}

export const click = defineCommand({
  name: 'click',
  summary: 'Click an element.',
  access: 'input',
  recorder: { changesQuery: true, needsHovers: true },
  agent: { prefersControl: true, savesEffect: true },
  input: clickInput,
  describe: (args) => describeClick('click', args),
  run: (args, context) => press(1, args, context),
});

export const doubleClick = defineCommand({
  name: 'doubleClick',
  summary: 'Double-click an element.',
  access: 'input',
  agent: { prefersControl: true, savesEffect: true },
  input: z.strictObject(pressShape),
  describe: (args) => describeClick('double-click', args),
  run: (args, context) => press(2, args, context),
});

export const hover = defineCommand({
  name: 'hover',
  summary: 'Move the pointer onto an element.',
  access: 'input',
  recorder: { neverNavigates: true },
  input: z.strictObject({
    optional: flag('Skip the step if the element is gone or covered. For a hover that only reveals the next target.'),
    target: targetSchema,
  }),
  describe: ({ target }) => `Hover over ${target.name}`,

  async run({ target, optional }, { point, look, untilSettled, skip }) {
    const isWithinReach = async (heal: boolean): Promise<boolean> => {
      const found = await look(target, { heal });
      return 'element' in found && /ready|moving/.test((await found.element.call('aim', { purpose: 'hover' })).state);
    };
    if (optional && !(await isWithinReach(false))) {
      await untilSettled();
      const reason = `${target.name} is gone or covered. The next step shows whether that matters.`;
      if (!(await isWithinReach(true))) return skip(reason);
    }
    await point(target, { purpose: 'hover' });
  },
});

const stateless = ({ name }: Target, checked: boolean): Problem => ({
  code: 'no-effect',
  what: `Could not ${checked ? 'tick' : 'clear'} ${name}.`,
  why: 'It has become a control that does not say whether it is on, and the step has no outcome that would show it.',
  next: 'Record this step again.',
});

export const setChecked = defineCommand({
  name: 'setChecked',
  summary: 'Tick or clear a checkbox, switch or radio button. Does nothing if it is already in that state.',
  access: 'input',
  recorder: { changesQuery: true },
  agent: { takes: 'tick' },
  settles: true,
  input: z.strictObject({
    checked: help(z._default(z.boolean(), true), 'False clears the box.'),
    covered: flag('Its own decoration lies over it, so an export presses it with `force`.'),
    target: targetSchema,
  }),
  describe: ({ target, checked }) => `${checked ? 'Tick' : 'Clear'} ${target.name}`,

  async run({ target, checked }, { locate, current, point, stage, until, note, leaveToOutcome }) {
    const before = await (await locate(target)).call('tickState');
    if (before === checked) return note(`It was already ${checked ? 'ticked' : 'clear'}.`);
    // A plain button does not say whether it is on, so a press may as well switch it off.
    const goesByOutcome = before === undefined ? await leaveToOutcome(target) : undefined;
    if (goesByOutcome === false) throw new HealError(stateless(target, checked));
    const { element } = await point(target, {}, (elementPoint) => stage.input.click(elementPoint, PLAIN_CLICK));
    if (goesByOutcome) return stage.settle();
    // The app may undo the click.
    await stage.settle();
    await until<undefined>(async () => {
      // The app may take the box away because it is ticked.
      const box = await current(target, element);
      const state = box ? await box.call('tickState') : checked;
      if (state === checked) return { done: undefined };
      const why =
        state === undefined
          ? 'It is no longer a control that can be ticked.'
          : 'The app undid the click, or ignored it.';
      const what = `${target.name} is not ${checked ? 'ticked' : 'clear'}.`;
      return { notYet: { code: 'no-effect', what, why, next: `Try it by hand. If that works: ${USE_REAL_INPUT}` } };
    });
  },
});

export const drag = defineCommand({
  name: 'drag',
  summary: 'Drag an element onto another.',
  access: 'input',
  input: z.strictObject({
    button,
    modifiers,
    hold: duration('Milliseconds between the press and the first move.'),
    path: help(
      z.optional(
        z
          .array(z.strictObject({ x: z.number(), y: z.number(), wait: duration('Milliseconds to rest there.') }))
          .check(z.maxLength(500)),
      ),
      'The places that it passes, up to its end, in pixels from its start. Unset: a straight line.',
    ),
    position,
    toPosition: position,
    target: targetSchema,
    to: targetSchema,
  }),
  describe: (args) =>
    `${gestureName('drag', args)} ${args.target.name}${args.to.name === args.target.name ? '' : ` to ${args.to.name}`}`,

  async run({ button = 'left', hold, path, ...args }, { point, stage: { input } }) {
    const aimAtDrop = { position: args.toPosition, purpose: 'drop' } as const;
    async function dragFrom(from: ElementPoint): Promise<boolean> {
      const to = await point(args.to, aimAtDrop);
      if (await input.drag(from, to, { button, hold, path })) return true;
      throw new HealError({
        code: 'target-not-actionable',
        what: `Could not drag ${args.target.name} to ${args.to.name}.`,
        why: 'The two do not fit on the screen at the same time.',
        next: "Make the flow's viewport larger, or drag in several steps.",
      });
    }
    await holding(input, args.modifiers, async () => {
      await point(args.to, aimAtDrop);
      await point(args.target, { position: args.position }, dragFrom);
    });
  },
});

export const wheel = defineCommand({
  name: 'wheel',
  summary: 'Turn the mouse wheel over an element, as for zooming.',
  access: 'input',
  input: z.strictObject({
    deltaX: help(z._default(z.number(), 0), 'Pixels to the right, in all.'),
    deltaY: help(z._default(z.number(), 0), 'Pixels down, in all.'),
    times: help(z._default(z.int().check(z.gte(1), z.lte(1000)), 1), 'In this many equal turns.'),
    over: duration('Milliseconds from the first turn to the last.'),
    modifiers,
    position,
    target: targetSchema,
  }),
  describe({ deltaX, deltaY, modifiers, target }) {
    const direction =
      Math.abs(deltaX) > Math.abs(deltaY) ? (deltaX < 0 ? 'left' : 'right') : deltaY < 0 ? 'up' : 'down';
    return `${gestureName('wheel', { modifiers })} ${direction} over ${target.name}`;
  },

  run: ({ deltaX, deltaY, times, over = 0, modifiers, position, target }, { point, sleep, stage }) =>
    holding(stage.input, modifiers, async () => {
      await point(target, { position, purpose: 'hover' });
      for (let turn = 1; turn <= times; turn++) {
        await stage.input.wheel({ x: deltaX / times, y: deltaY / times });
        // The browser merges the turns of one frame.
        await Promise.all([stage.nextFrame(), turn < times && sleep(over / (times - 1))]);
      }
    }),
});

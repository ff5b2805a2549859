import * as z from 'zod/mini';
import { HealError } from '../model/problem.js';
import { positionSchema, targetSchema } from '../model/target.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import { defineCommand, PLAIN_CLICK, type CommandContext } from './command.js';
import { flag, help } from './schemas.js';
import { chordName } from './descriptions.js';

const position = help(z.optional(positionSchema), 'Where in the element, from 0 to 1. Unset: its middle.');

const clickInput = z.strictObject({
  button: help(z.optional(z.enum(['left', 'middle', 'right'])), 'Unset: left.'),
  modifiers: help(z.optional(z.array(z.enum(['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift']))), 'Keys to hold.'),
  whileDisabled: flag('Do not wait for it to be enabled: it answers although it is marked aria-disabled.'),
  position,
  target: targetSchema,
});

type ClickArgs = z.output<typeof clickInput>;

function describeClick(verb: string, { target, button, modifiers = [] }: ClickArgs): string {
  const words = [...modifiers.map(chordName), ...(button && button !== 'left' ? [button] : []), verb].join('-');
  if (words === 'click' && target.menu) return `Select ${target.name} from ${target.menu}`;
  return `${words.charAt(0).toUpperCase()}${words.slice(1)} ${target.name}`;
}

async function press(count: number, args: ClickArgs, context: CommandContext): Promise<void> {
  const { target, button = 'left', modifiers = [] } = args;
  const { stage, point, expectsChange } = context;
  const purpose = args.whileDisabled ? 'hover' : 'press';
  // A click that comes before its handler is lost, and a second one could do the thing twice.
  const aim = { position: args.position, purpose, awaitListener: expectsChange } as const;
  await point(target, aim, (elementPoint) => stage.input.click(elementPoint, { button, count, modifiers }));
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
  input: clickInput,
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

export const setChecked = defineCommand({
  name: 'setChecked',
  summary: 'Tick or clear a checkbox, switch or radio button. Does nothing if it is already in that state.',
  access: 'input',
  recorder: { changesQuery: true },
  settles: true,
  input: z.strictObject({
    checked: help(z._default(z.boolean(), true), 'False clears the box.'),
    target: targetSchema,
  }),
  describe: ({ target, checked }) => `${checked ? 'Tick' : 'Clear'} ${target.name}`,

  async run({ target, checked }, { locate, current, point, stage, until, note }) {
    if ((await (await locate(target)).call('isChecked')) === checked)
      return note(`It was already ${checked ? 'ticked' : 'clear'}.`);
    const { element } = await point(target, {}, (elementPoint) => stage.input.click(elementPoint, PLAIN_CLICK));
    // The app may undo the click.
    await stage.settle();
    await until<undefined>(async () => {
      // The app may take the box away because it is ticked.
      const box = await current(target, element);
      const state = box ? await box.call('isChecked') : checked;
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
  input: z.strictObject({ position, toPosition: position, target: targetSchema, to: targetSchema }),
  describe: ({ target, to }) => `Drag ${target.name} to ${to.name}`,

  async run(args, { point, stage }) {
    const aimAtDrop = { position: args.toPosition, purpose: 'drop' } as const;
    await point(args.to, aimAtDrop);
    await point(args.target, { position: args.position }, async (from) => {
      const to = await point(args.to, aimAtDrop);
      if (await stage.input.drag(from, to)) return true;
      throw new HealError({
        code: 'target-not-actionable',
        what: `Could not drag ${args.target.name} to ${args.to.name}.`,
        why: 'The two do not fit on the screen at the same time.',
        next: "Make the flow's viewport larger, or drag in several steps.",
      });
    });
  },
});

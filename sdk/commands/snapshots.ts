import * as z from 'zod/mini';
import { targetSchema, WHOLE_PAGE, type Target } from '../model/target.js';
import type { Stage } from '../stage/stage.js';
import type { ElementHandle } from '../injected/remote.js';
import { defineCommand, type CommandContext } from './command.js';
import { flag, help } from './schemas.js';

/** Numbers go on from page to page, so that an old ref never names a new element. */
const nextRefs = new WeakMap<Stage, number>();

const firstRef = (stage: Stage): number => nextRefs.get(stage) ?? 1;

/** The refs of the frames of other origins that a target lies in. */
const framePrefix = ({ query }: Target): string => query?.ref?.replace(/e\d+$/, '') ?? '';

interface Shape {
  depth?: number | undefined;
  boxes?: boolean | undefined;
}

async function linesOf(root: ElementHandle, prefix: string, shape: Shape, context: CommandContext): Promise<string[]> {
  const { stage, look, degrade } = context;
  const { lines, nextRef, isCut, closedFrames } = await root.call('snapshot', {
    ...shape,
    prefix,
    firstRef: firstRef(stage),
  });
  nextRefs.set(stage, nextRef);
  if (isCut) degrade('The page is too large to list whole. Take a snapshot of a part of it.');
  for (const { ref, line } of closedFrames.toReversed()) {
    const found =
      stage.capabilities.has('other-origins') && (await look({ name: 'the frame', query: { ref: `${ref}e0` } }));
    if (!found || !('element' in found)) {
      degrade('A frame of another origin is listed without its content, which this stage cannot reach.');
      continue;
    }
    const head = lines[line] ?? '';
    const indent = `${/^ */.exec(head)?.[0]}  `;
    const depth = shape.depth === undefined ? undefined : shape.depth - indent.length / 2;
    const inner =
      depth !== undefined && depth < 0 ? [] : await linesOf(found.element, ref, { ...shape, depth }, context);
    if (inner.length) lines.splice(line, 1, `${head}:`, ...inner.map((one) => indent + one));
  }
  return lines;
}

export const snapshot = defineCommand({
  name: 'snapshot',
  summary: 'List what the page shows, by role and name, with a ref for each element to use as a target.',
  access: 'read',
  agent: { query: ['partial'], returns: 'refs' },
  input: z.strictObject({
    depth: help(z.optional(z.int().check(z.gte(0))), 'How many levels to go down.'),
    boxes: flag("Add each element's place and size."),
    target: help(z.optional(targetSchema), 'Unset: the whole page.'),
  }),
  describe: ({ target = WHOLE_PAGE }) => `Take a snapshot of ${target.name}`,
  run: ({ target = WHOLE_PAGE, ...shape }, context) =>
    context.withElement(target, async (root) => ({
      done: (await linesOf(root, framePrefix(target), shape, context)).join('\n'),
    })),
});

export const find = defineCommand({
  name: 'find',
  summary: 'Find one element by its text, a selector or its position, and give its ref.',
  access: 'read',
  agent: { query: ['partial'], saved: 'as-wait', returns: 'refs', unmasked: ['ref', 'secret'] },
  input: z.strictObject({ target: targetSchema }),
  describe: ({ target }) => `Find ${target.name}`,
  run: ({ target }, { withElement, stage }) =>
    withElement(target, async (element) => {
      const { nextRef, ref, ...about } = await element.call('identify', firstRef(stage));
      nextRefs.set(stage, nextRef);
      return { done: { ref: framePrefix(target) + ref, ...about, secret: await element.call('secretKind') } };
    }),
});

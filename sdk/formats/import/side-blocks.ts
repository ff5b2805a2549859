import { BRANCHES, CLOSERS, OPENERS } from '../../flow/blocks.js';
import { NotConvertible } from './conversion.js';
import type { SideState } from './side-commands.js';
import type { SideCommand } from './side-project.js';

type Place = Pick<SideState, 'frames' | 'tab' | 'openedTabs' | 'unknown'>;

interface Block {
  kind: string;
  start: Place;
  announced: unknown;
  /** Where each branch has ended. */
  endings: Place[];
  hasElse: boolean;
  /** The first row inside it. */
  first?: SideCommand;
}

const placeOf = ({ frames, tab, openedTabs, unknown }: Place): Place => ({
  frames: [...frames],
  tab,
  openedTabs,
  unknown,
});

function difference(one: Place, other: Place): Place['unknown'] {
  if (!Object.is(one.tab, other.tab)) return 'window';
  return JSON.stringify(one.frames) === JSON.stringify(other.frames) ? undefined : 'frame';
}

/** Such a row means the same wherever the last round has ended. */
const startsAfresh = (row: SideCommand | undefined, changed: Place['unknown']): boolean =>
  row?.command === 'selectWindow' ||
  (changed === 'frame' && (row?.command === 'open' || row?.target === 'relative=top'));

/**
 * Each step of a flow names its frame and its tab, where the IDE learns them as it runs. This follows them through
 * branches and loops, so that a step whose place cannot be known fails instead of acting in the wrong one.
 */
export class SideBlocks {
  readonly #open: Block[] = [];

  constructor(private readonly state: SideState) {}

  #close({ kind, start, endings, hasElse, first }: Block): string | undefined {
    const end = placeOf(this.state);
    const ways = kind === 'do' || hasElse ? endings : [start, ...endings];
    const doubts = ways.flatMap((way) => [way.unknown, difference(way, end)]);
    this.state.unknown = doubts.includes('window') ? 'window' : doubts.find(Boolean);
    if (ways.some(({ openedTabs }) => openedTabs !== end.openedTabs)) this.state.openedTabs = NaN;
    if (kind === 'if') return undefined;
    if (end.openedTabs > start.openedTabs) return 'Each round opens another window.';
    const changed = difference(start, end) ?? (start.unknown ? undefined : end.unknown);
    return changed && !startsAfresh(first, changed) ? `The next round would begin in another ${changed}.` : undefined;
  }

  /** For each row, before it is converted. Throws if the branch or round that the row ends cannot be left. */
  pass(row: SideCommand): void {
    const { state } = this;
    const block = this.#open.at(-1);
    if (block) block.first ??= row;
    if (OPENERS.includes(row.command)) {
      const { announced } = state.dialogs;
      this.#open.push({ kind: row.command, start: placeOf(state), announced, endings: [], hasElse: false });
    }
    if (!block || ![...BRANCHES, ...CLOSERS].includes(row.command)) return;
    block.endings.push(placeOf(state));
    block.hasElse ||= row.command === 'else';
    let fault: string | undefined;
    if (BRANCHES.includes(row.command)) Object.assign(state, placeOf(block.start));
    else fault = this.#close(this.#open.pop() ?? block);
    if (state.dialogs.announced && state.dialogs.announced !== block.announced) {
      state.dialogs.announced = undefined;
      fault = 'The answer to a dialog is chosen inside the block, for a step outside it.';
    }
    if (fault) throw new NotConvertible(fault);
  }
}

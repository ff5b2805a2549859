// Choosing in a list that the app draws, as a person does: open it, look, type or scroll, press, and see that it holds.
import type { ListState } from '../injected/choice-functions.js';
import type { ElementHandle } from '../injected/remote.js';
import { HealError, type Problem } from '../model/problem.js';
import type { Target } from '../model/target.js';
import { PLAIN_CLICK, type CommandContext } from './command.js';
import { quote } from './descriptions.js';

type Option = NonNullable<ListState['option']>;

const MAX_NAMED = 12;
const MAX_SCROLLS = 300;

/** "Large" is not what a box shows that says "Extra Large". A box may also show only a part of its option. */
function showsChoice(shown: string, before: string, label: string, offered: readonly string[]): boolean {
  const longer = offered.filter((other) => other !== label && other.includes(label));
  const rest = longer.reduce((text, other) => text.replaceAll(other, '|'), shown);
  const holds = (text: string, words: string): boolean => {
    const padded = (one: string): string => ` ${one.replace(/[,;×]/g, ' ').replace(/\s+/g, ' ').trim()} `;
    return padded(text).includes(padded(words));
  };
  const isOwnPart =
    shown !== before && holds(label, shown) && !offered.some((other) => other !== label && holds(other, shown));
  return holds(rest, label) || (!!shown && isOwnPart);
}

class Choice {
  readonly #offered = new Set<string>();

  constructor(
    private readonly target: Target,
    private box: ElementHandle,
    private readonly frames: Target['frames'],
    private readonly refused: (why: string) => Problem,
    private readonly context: CommandContext,
  ) {}

  /** An open list may hide its box from a look, and the box that was found is then still good. */
  async #box(): Promise<ElementHandle> {
    return (this.box = (await this.context.current(this.target, this.box)) ?? this.box);
  }

  #lacks(name: string, offered: readonly string[]): Problem {
    const named = offered.slice(0, MAX_NAMED).map(quote).join(', ') + (offered.length > MAX_NAMED ? ' and more' : '');
    const offers = this.context.secret ? '' : ` It offers ${named || 'nothing'}.`;
    return this.refused(`It has no enabled option ${quote(name)}.${offers}`);
  }

  async #read(name: string): Promise<ListState> {
    const list = await (await this.#box()).call('readList', name);
    for (const label of list.offered) this.#offered.add(label);
    return list;
  }

  async #open(): Promise<void> {
    const { point, stage } = this.context;
    if (!(await (await this.#box()).call('prepareList'))) return;
    await point(this.target, {}, (at) => stage.input.click(at, PLAIN_CLICK));
    await stage.settle();
  }

  /** Each way to bring the option into the list is tried once, on a settled page. */
  async #search(name: string): Promise<void> {
    const { stage, untilSettled } = this.context;
    const isThere = async (): Promise<boolean> => (await this.#read(name)).matches > 0;
    const comes = async (): Promise<boolean> => {
      await stage.settle();
      return (await isThere()) || (await untilSettled(), isThere());
    };
    const type = (): Promise<boolean> => stage.input.type(name).then(comes);
    if (await comes()) return;
    const isFiltered = await this.box.call('selectFilter', true);
    if (isFiltered && (await type())) return;
    const isShut = !this.#offered.size && !(await this.box.call('isListOpen'));
    if (isShut && (await this.box.call('focus'))) {
      await stage.input.press('ArrowDown');
      if (await comes()) return;
    }
    for (let scrolls = 0; scrolls < MAX_SCROLLS && (await this.box.call('scrollList', !scrolls)); scrolls++) {
      // The scroll event comes with one frame, and what the app draws for it with the next.
      await stage.nextFrame();
      await stage.nextFrame();
      await this.context.sleep(1);
      if (await isThere()) return;
    }
    if (!isFiltered && (await this.box.call('selectFilter', false))) await type();
  }

  /** False if the option moved or was drawn anew. */
  async #press({ fingerprint, label }: Option): Promise<boolean> {
    const { stage } = this.context;
    const found = await stage.find({ name: label, frames: this.frames, fingerprint }, { heal: false, threshold: 1 });
    if (!('element' in found) || !(await found.element.call('isListedOption'))) return false;
    const { element } = found;
    const aim = await element.call('aim');
    if (aim.state !== 'ready') return false;
    await Promise.all([stage.input.move({ element, point: aim.point }), stage.nextFrame()]);
    const again = await element.call('aim');
    // A virtual list reuses its rows as it scrolls.
    const isSame =
      again.state === 'ready' &&
      again.box === aim.box &&
      (await this.#read(label)).option &&
      (await element.call('isListedOption'));
    return !!isSame && stage.input.click({ element, point: aim.point }, PLAIN_CLICK);
  }

  async #choose(name: string, isOneOfSeveral: boolean): Promise<Option> {
    await this.#open();
    await this.#search(name);
    const chosen = await this.context.until<Option>(async () => {
      const { option, matches } = await this.#read(name);
      if (matches > 1) return { notYet: this.refused(`Its list has ${matches} options ${quote(name)}.`) };
      if (!option?.isEnabled) return { notYet: this.#lacks(name, [...this.#offered]) };
      // A second press would take it out again.
      const isDone = (option.isSelected && (isOneOfSeveral || option.isOneOfSeveral)) || (await this.#press(option));
      return isDone ? { done: option } : { notYet: this.refused(`Its option ${quote(name)} cannot be pressed.`) };
    });
    await this.context.stage.settle();
    // A box may only count its choices, so their own marks are the better witness.
    const isMarked = chosen.isOneOfSeveral && !!(await this.#read(chosen.label)).option?.isSelected;
    return { ...chosen, isSelected: isMarked };
  }

  async #verify(holds: (shown: string) => boolean): Promise<void> {
    await this.context.until<undefined>(async () => {
      const box = await this.context.current(this.target, this.box);
      const isKept = !box || holds(await box.call('shownChoice'));
      return isKept ? { done: undefined } : { notYet: this.refused('It does not show that choice afterwards.') };
    });
  }

  async make(names: readonly string[], resets: boolean): Promise<void> {
    const { stage, until } = this.context;
    const [name, second] = names;
    if (name === undefined) throw new HealError(this.refused('Only a <select> can be emptied this way.'));
    const suggested = await until<string | undefined>(async () => {
      const taken = await this.box.call('takeSuggestion', name);
      if (taken && second !== undefined) throw new HealError(this.refused('It takes only one option.'));
      return taken && taken.value === undefined ? { notYet: this.#lacks(name, taken.offered) } : { done: taken?.value };
    });
    if (suggested !== undefined) return stage.settle().then(() => this.#verify((shown) => shown === suggested.trim()));

    const before = await this.box.call('shownChoice');
    const chosen: Option[] = [];
    for (const one of names) chosen.push(await this.#choose(one, second !== undefined));
    // A list for several choices stays open, and would cover what comes next.
    const staysOpen = second !== undefined || chosen[0]?.isOneOfSeveral;
    if (staysOpen && (await (await this.#box()).call('isListOpen')))
      await stage.input.press('Escape').then(() => stage.settle());
    const labels = chosen.map(({ label }) => label);
    const unmarked = chosen.flatMap(({ label, isSelected }) => (isSelected ? [] : label));
    const rivals = (label: string): string[] =>
      [...this.#offered].filter((other) => other === label || !labels.includes(other));
    if (!resets)
      await this.#verify((shown) => unmarked.every((label) => showsChoice(shown, before, label, rivals(label))));
  }
}

export async function chooseInList(
  { target, box, names, resets }: { target: Target; box: ElementHandle; names: readonly string[]; resets: boolean },
  refused: (why: string) => Problem,
  context: CommandContext,
): Promise<void> {
  const found = await context.look(target);
  const frames = ('element' in found && found.now?.frames) || target.frames;
  await new Choice(target, box, frames, refused, context).make(names, resets);
}

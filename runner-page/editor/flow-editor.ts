import { withSteps } from '../../sdk/flow/expand-components.js';
import { revertEdit } from '../../sdk/flow/revert-edit.js';
import type { Edit } from '../../sdk/flow/shared-components.js';
import { parseFlow } from '../../sdk/formats/flow-file.js';
import type { Component } from '../../sdk/model/component.js';
import type { Flow } from '../../sdk/model/flow.js';
import { HealError, problemOf } from '../../sdk/model/problem.js';
import type { Step } from '../../sdk/model/step.js';
import { editConflict, saveFlow } from '../../sdk/store/flow-edits.js';
import { readFlow, type OpenFlow } from '../../sdk/store/flows.js';
import { sameData } from '../../sdk/util/same-data.js';
import type { Notices } from '../app/notices.js';

const MAX_UNDOS = 100;

/** Takes one edit back, if that has not happened yet. */
export type Undo = () => Promise<void>;

function checked(flow: Flow): Flow {
  try {
    return parseFlow(flow);
  } catch (error) {
    throw new HealError({
      ...problemOf(error),
      what: 'That change was not saved.',
      next: 'Correct it and save again.',
    });
  }
}

/** Applies edits to the stored flow, one at a time, and can take them back. */
export class FlowEditor {
  #history: Edit[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly flowId: string,
    private readonly notices: Pick<Notices, 'say'>,
  ) {}

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  async read(): Promise<OpenFlow> {
    const opened = await readFlow(this.flowId);
    if (!opened) throw editConflict('this flow');
    return opened;
  }

  /** For a change that is stored in another way. */
  remember(edit: Edit): void {
    this.#history = [...this.#history, edit].slice(-MAX_UNDOS);
  }

  /** `change` gets the flow as it is stored now. It should call `requireUnchanged` for what it overwrites. */
  edit(change: (flow: Flow) => Flow): Promise<Undo> {
    return this.#inTurn(async (opened) => {
      const edit = { before: opened.flow, after: await this.#save(opened, change(opened.flow)) };
      if (edit.after !== edit.before) this.remember(edit);
      return () => this.undo(edit);
    });
  }

  /** Edits the flow's own steps, or those of one of its components. */
  async editSteps(
    componentId: string | undefined,
    change: (steps: Step[], flow: Flow) => Step[],
    more?: (flow: Flow) => Flow,
  ): Promise<void> {
    await this.edit((flow) => {
      const owner: Flow | Component | undefined =
        componentId === undefined ? flow : flow.components?.find(({ id }) => id === componentId);
      if (!owner) throw editConflict(flow.name);
      const edited = withSteps(flow, componentId, change(owner.steps, flow));
      return more ? more(edited) : edited;
    });
  }

  /** By default the last edit. One that cannot be undone is forgotten, so that those before it can. */
  undo(wanted?: Edit): Promise<void> {
    return this.#inTurn(async (opened) => {
      const edit = wanted ?? this.#history.at(-1);
      if (!edit || !this.#history.includes(edit)) return;
      this.#history = this.#history.filter((one) => one !== edit);
      await this.#save(opened, revertEdit(opened.flow, edit));
    });
  }

  async #save(opened: OpenFlow, edited: Flow): Promise<Flow> {
    const wanted = checked(edited);
    if (sameData(wanted, opened.flow)) return opened.flow;
    const { flow, keptApart } = await saveFlow(opened, wanted);
    if (keptApart.length)
      this.notices.say(`These have another version of the component, and keep it: ${keptApart.join(', ')}.`);
    return flow;
  }

  #inTurn<T>(work: (opened: OpenFlow) => Promise<T>): Promise<T> {
    const result = this.#queue.then(async () => work(await this.read()));
    this.#queue = result.catch(() => undefined);
    return result;
  }
}

/** Refuses an edit whose form was filled in from something that has changed since. */
export function requireUnchanged(flow: Flow, seen: unknown, now: unknown): void {
  if (!sameData(seen, now)) throw editConflict(flow.name);
}

import { parseFlow } from '../../sdk/formats/flow-file.js';
import type { Component } from '../../sdk/model/component.js';
import { componentsUsedBy, withSteps } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import { HealError, problemOf } from '../../sdk/model/problem.js';
import { sameData } from '../../sdk/util/same-data.js';
import type { Step } from '../../sdk/model/step.js';
import { editConflict, readFlow, saveFlow, type OpenFlow } from '../../sdk/store/flows.js';
import type { Notices } from '../app/notices.js';
import { unlessEmpty } from '../ui/form-values.js';

const MAX_UNDOS = 100;

function checked(flow: Flow): Flow {
  try {
    return parseFlow({ ...flow, components: unlessEmpty(componentsUsedBy(flow.steps, flow.components ?? [])) });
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
  #history: { before: Flow; after: Flow }[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly flowId: string,
    private readonly notices: Notices,
  ) {}

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  async read(): Promise<OpenFlow> {
    const opened = await readFlow(this.flowId);
    if (!opened) throw editConflict('this flow');
    return opened;
  }

  /** `change` gets the flow as it is stored now. It should call `requireUnchanged` for what it overwrites. */
  edit(change: (flow: Flow) => Flow): Promise<void> {
    return this.#inTurn(async (opened) => {
      const after = checked(change(opened.flow));
      if (sameData(after, opened.flow)) return;
      const { keptApart } = await saveFlow(opened, after);
      this.#history = [...this.#history, { before: opened.flow, after }].slice(-MAX_UNDOS);
      if (keptApart.length)
        this.notices.say(`These have another version of the component, and keep it: ${keptApart.join(', ')}.`);
    });
  }

  /** Edits the flow's own steps, or those of one of its components. */
  editSteps(
    componentId: string | undefined,
    change: (steps: Step[], flow: Flow) => Step[],
    more?: (flow: Flow) => Flow,
  ): Promise<void> {
    return this.edit((flow) => {
      const owner: Flow | Component | undefined =
        componentId === undefined ? flow : flow.components?.find(({ id }) => id === componentId);
      if (!owner) throw editConflict(flow.name);
      const edited = withSteps(flow, componentId, change(owner.steps, flow));
      return more ? more(edited) : edited;
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(async (opened) => {
      const last = this.#history.pop();
      if (!last) return;
      if (!sameData(last.after, opened.flow)) this.#history = [];
      requireUnchanged(opened.flow, last.after, opened.flow);
      await saveFlow(opened, last.before);
    });
  }

  #inTurn(work: (opened: OpenFlow) => Promise<void>): Promise<void> {
    const result = this.#queue.then(async () => work(await this.read()));
    this.#queue = result.catch(() => undefined);
    return result;
  }
}

/** Refuses an edit whose form was filled in from something that has changed since. */
export function requireUnchanged(flow: Flow, seen: unknown, now: unknown): void {
  if (!sameData(seen, now)) throw editConflict(flow.name);
}

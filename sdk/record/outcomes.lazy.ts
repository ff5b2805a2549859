// Gives each recorded step its outcome. heal-sdk.js has no room for this, and loads it when a recording starts.
import { RECORDER_TRAITS } from '../commands/recorder-traits.static.js';
import { documentOf } from '../dom/frames.js';
import { readControl, readPage } from '../injected/outcome-functions.js';
import type { PageMessage } from '../model/activity.js';
import { expand, variablesIn } from '../model/variables.js';
import type { Observation } from '../observe/observer.js';
import { Traffic } from '../observe/traffic.js';
import { outcomesOf } from '../outcome/background.js';
import { controlQueryOf, inputOf, type Templates } from '../outcome/inputs.js';
import { maskOutcome } from '../outcome/mask.js';
import { MAX_SPANS, noteMessage, notePage, noteWrites, pageQueryOf } from '../outcome/observe-span.js';
import type { Span, Trigger } from '../outcome/span.js';
import { sameData } from '../util/same-data.js';
import type { RecorderContext } from './context.js';
import { isReadable } from './readable.js';
import type { Entry } from './step-list.js';

export { RepeatableRecorder } from './repeatable.js';

export interface Cause {
  entry: Entry;
  trigger: Trigger;
}

export class OutcomeRecorder {
  readonly #context: RecorderContext;
  readonly #traffic: Traffic<Cause>;
  readonly #spans = new WeakMap<Entry, Span>();
  readonly #templates: Templates;
  #cause: Cause | undefined;
  #texts: string[] | undefined;

  constructor(context: RecorderContext) {
    this.#context = context;
    const { redactor } = context.secrets;
    this.#templates = {
      expand(template) {
        const { values } = redactor;
        return variablesIn(template).every((name) => Object.hasOwn(values, name)) ? expand(template, values) : '';
      },
      isSecret: (template) => variablesIn(template).length > 0,
    };
    this.#traffic = new Traffic<Cause>({
      appUrl: location.href,
      readsRecords: () => true,
      cause: () => this.#cause,
      onCall: (call, { entry, trigger }) => {
        if (call.role === 'read') return;
        this.#spanOf(entry).calls.push({ call, trigger });
        this.#noteWrites(entry);
      },
      onAnswer: ({ entry }) => this.#spanOf(entry).calls.length && this.#noteWrites(entry),
    });
  }

  #spanOf(entry: Entry): Span {
    const notes = (entry.notes ??= {});
    const known = this.#spans.get(entry);
    if (known?.step.args === entry.step.args) return Object.assign(known, { step: entry.step });
    const own = inputOf(entry.step, this.#templates);
    // A click on a field becomes typing, which has no row.
    const input = { ...own, ...notes.reading, ...(!own.rowKey && { list: undefined }), numbers: known?.input.numbers };
    const span = { calls: [], earlierWrites: notes.seen?.writes, ...known, step: entry.step, input, notes };
    this.#spans.set(entry, span);
    return span;
  }

  #actionsUpTo(last: Entry | undefined): Entry[] {
    const { entries } = this.#context.stepList;
    const end = last ? entries.lastIndexOf(last) + 1 : 0;
    return entries
      .slice(Math.max(0, end - MAX_SPANS), end)
      .filter(({ step }) => !RECORDER_TRAITS[step.command]?.passive);
  }

  #spansUpTo(last: Entry | undefined): Span[] {
    return this.#actionsUpTo(last).map((entry) => this.#spanOf(entry));
  }

  #noteWrites(entry: Entry): void {
    const spans = this.#spansUpTo(entry);
    if (!spans.length || !entry.notes?.seen) return;
    noteWrites(spans, this.#traffic.records);
    this.#publish();
  }

  #publish(): void {
    const { stepList, secrets, lastAction } = this.#context;
    const actions = this.#actionsUpTo(lastAction);
    for (const [index, seen] of outcomesOf(actions.map((entry) => this.#spanOf(entry))).entries()) {
      const [entry, outcome] = [actions[index], seen && maskOutcome(seen, secrets.redactor.pageText)];
      if (entry && !sameData(entry.step.outcome, outcome)) stepList.revise(entry, { outcome });
    }
  }

  observe(observation: Observation<unknown>, cause: Cause | undefined): void {
    this.#cause = cause;
    this.#traffic.note(observation);
  }

  message(message: PageMessage): void {
    const { lastAction } = this.#context;
    if (!lastAction || lastAction.gesture?.sealed) return;
    noteMessage(this.#spanOf(lastAction), message);
    this.#publish();
  }

  /** Reads what the last step has done to the page. */
  close(): void {
    const { tabs, currentTab, lastAction } = this.#context;
    const [page, spans] = [documentOf(tabs[currentTab]), this.#spansUpTo(lastAction)];
    this.#texts = undefined;
    if (!spans.length || !isReadable(page)) return;
    const { records } = this.#traffic;
    const view = readPage(page.defaultView as Window, pageQueryOf(spans, records));
    if (lastAction?.notes?.seen) noteWrites(spans, records);
    if (!lastAction?.gesture?.sealed) notePage(spans, records, view);
    this.#texts = view.texts;
    this.#publish();
  }

  /** For a step that has just been added, before the app has reacted. */
  open(entry: Entry): void {
    const span = this.#spanOf(entry);
    span.textsBefore = this.#texts;
    if (!isReadable(entry.element?.ownerDocument)) return;
    const { numbers, unchanged, ...reading } = readControl(entry.element, {
      ...controlQueryOf(span.input),
      numbers: true,
    });
    span.notes.reading = reading;
    Object.assign(span.input, reading, { numbers });
  }

  /** The calls of a step that was merged into the one before it, or undone, may come or not. */
  remove(entry: Entry): void {
    const { lastAction } = this.#context;
    const calls = this.#spans.get(entry)?.calls ?? [];
    if (!lastAction || !calls.length) return;
    const span = this.#spanOf(lastAction);
    const optional = calls.map(({ call: { request, operation } }) => ({
      request,
      operation,
      timing: 'optional' as const,
    }));
    span.earlierWrites = [...(span.earlierWrites ?? []), ...optional];
    this.#noteWrites(lastAction);
  }

  idle(): Promise<void> {
    return this.#traffic.idle();
  }
}

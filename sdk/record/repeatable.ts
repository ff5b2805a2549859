// Looks out for what would keep a recording from running again: values that the app made, notices, dates and its server.
import { RECORDER_TRAITS } from '../commands/recorder-traits.static.js';
import { fieldValue } from '../dom/fields.js';
import { documentOf } from '../dom/frames.js';
import { holdsPrivate } from '../dom/private-fields.js';
import { shownText } from '../dom/shown-text.js';
import { picksDate } from '../flow/clock.js';
import { readCodes } from '../injected/codes.js';
import type { Code } from '../model/code.js';
import type { Flow } from '../model/flow.js';
import { harOf } from '../model/har.js';
import { messageOf } from '../model/problem.js';
import { placeholder } from '../model/variables.js';
import type { Observation } from '../observe/observer.js';
import { isTyping } from '../model/step.js';
import { hashOf } from '../outcome/values.js';
import { addTraffic } from '../store/traffic.js';
import { HarRecorder } from '../traffic/har-recorder.js';
import type { RecorderContext } from './context.js';
import { madeAmong, withMadeValues } from './made-values.js';
import { noticeAround, onlyDismissed } from './notices.js';
import { isReadable } from './readable.js';
import type { Entry } from './step-list.js';

const MAX_SAVED_LENGTH = 200;
const DATE_HINT =
  'That step picks a date, and the calendar will show another month one day. After Finish, choose "Run at the recorded date".';

export class RepeatableRecorder {
  readonly #context: RecorderContext;
  readonly #notify: (text: string) => void;
  readonly #har: HarRecorder | undefined;
  #saving: Promise<unknown> = Promise.resolve();
  #notice: { entry: Entry; layer: Element } | undefined;

  constructor(context: RecorderContext, notify: (text: string) => void, keepsTraffic: boolean) {
    this.#context = context;
    this.#notify = notify;
    if (!keepsTraffic) return;
    this.#har = new HarRecorder(context.secrets.redactor, (id, entry) => {
      const [at, name] = [Date.parse(entry.startedDateTime), String(id).padStart(9, '0')];
      const write = addTraffic(context.stepList.head.id, at, name, harOf([entry], location.origin));
      this.#saving = Promise.all([
        this.#saving,
        write.catch((error) => notify(`The traffic cannot be saved: ${messageOf(error)}`)),
      ]);
    });
  }

  observe(observation: Observation<unknown>): void {
    if (!this.#context.suspendedBy.has('paused')) this.#har?.note(observation);
  }

  #codes(): Code[] {
    const { tabs, currentTab, secrets } = this.#context;
    const page = documentOf(tabs[currentTab]);
    const codes = isReadable(page) ? readCodes(page.defaultView as Window) : [];
    return codes.filter(({ value }) => secrets.redactor.pageText(value) === value);
  }

  #isKnown(): (value: string) => boolean {
    const { entries } = this.#context.stepList;
    const seen = new Set(entries.flatMap(({ values }) => values?.seen ?? []));
    const typed = entries
      .flatMap(({ step }) => (isTyping(step) ? String(step.args.text).toLowerCase() : []))
      .join('\n');
    return (value) => seen.has(hashOf(value)) || (value.length > 2 && typed.includes(value.toLowerCase()));
  }

  /** Reads what the last action has brought onto the page. */
  look(): void {
    const { lastAction } = this.#context;
    const values = lastAction?.values;
    if (!values?.seen) return;
    const made = [...(values.made ?? []), ...madeAmong(this.#codes(), this.#isKnown())];
    values.made = made.filter(({ value }, index) => made.findIndex((code) => code.value === value) === index);
    if (lastAction) this.#tellOfBindings(lastAction);
  }

  #tellOfBindings(last: Entry): void {
    const { entries } = this.#context.stepList;
    if (!entries.some(({ values }) => values?.saved ?? values?.made?.length)) return;
    const told = entries.flatMap(({ values }) => values?.told ?? []);
    const [news] = withMadeValues(entries, []).bound.filter(({ variable }) => !told.includes(variable));
    if (!news || !last.values) return;
    last.values.told = [...(last.values.told ?? []), news.variable];
    this.#notify(`"${news.value}" came from the app. A replay uses its own, as ${placeholder(news.variable)}.`);
  }

  #noteSaved(entry: Entry): void {
    const { element, step } = entry;
    if (step.command !== 'save' || !element || holdsPrivate(element)) return;
    const saved = (step.args.from === 'value' ? fieldValue(element) : shownText(element)) ?? '';
    const isOpen =
      this.#context.secrets.redactor.pageText(saved) === saved && !this.#context.secrets.fields.kindOf(element);
    if (isOpen && saved.length <= MAX_SAVED_LENGTH) entry.values = { saved };
  }

  /** For a step that has just been added, before the app has reacted. */
  open(entry: Entry): void {
    this.#noteSaved(entry);
    if (RECORDER_TRAITS[entry.step.command]?.passive) return this.look();
    // Only a later step shows that dismissing the notice was not the job itself.
    const notice = this.#notice;
    if (notice && onlyDismissed(notice.entry, notice.layer)) {
      this.#context.stepList.revise(notice.entry, { optional: true });
      this.#notify('That notice came by itself, so the step that dismisses it is optional.');
    }
    const layer = noticeAround(entry, this.#context);
    this.#notice = layer && { entry, layer };
    const isKnown = this.#isKnown();
    entry.values = { seen: [...new Set(this.#codes().flatMap(({ value }) => (isKnown(value) ? [] : hashOf(value))))] };
    if (picksDate(entry.step)) this.#notify(DATE_HINT);
  }

  finish(flow: Flow): Flow {
    return { ...flow, steps: withMadeValues(this.#context.stepList.entries, flow.secrets).steps };
  }

  async idle(): Promise<void> {
    await this.#har?.idle();
    await this.#saving;
  }
}

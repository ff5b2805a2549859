import { eventElement, isOwnEvent, type AppWindow } from '../../dom/composed.js';
import { controlOf, isFileInput, isSelect } from '../../dom/fields.js';
import { onCapture } from '../../dom/patch.js';
import { holdsPrivate } from '../../dom/private-fields.js';
import { boxOf } from '../../dom/visibility.js';
import { storableFile } from '../../secrets/secret-files.js';
import { literal } from '../../model/variables.js';
import { hasSelected, optionName, type UploadFile } from '../../dom/form-values.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Entry } from '../step-list.js';
import type { RecorderContext, ElementTarget } from '../context.js';
import { MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE } from '../warnings.js';
import { markUnsupported } from './unsupported.js';

function readFile(file: File): Promise<UploadFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error ?? new Error(`Could not read ${file.name}.`));
    reader.onload = () =>
      resolve({
        name: literal(file.name),
        type: file.type,
        base64: /,([^,]*)$/.exec(reader.result as string)?.[1] ?? '',
      });
    reader.readAsDataURL(file);
  });
}

/** Records what is chosen in the browser's own lists and file choosers. */
export class SelectsAndUploads implements PageWatcher {
  readonly #context: RecorderContext;
  readonly #handled = new WeakSet<Event>();
  /** Files that are still being read. */
  reading: Promise<unknown> = Promise.resolve();

  constructor(context: RecorderContext) {
    this.#context = context;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    this.shadowRoot(window, signal);
    const onDrop = ({ dataTransfer }: DragEvent, element: Element): void => {
      if (dataTransfer?.files.length && !isFileInput(element))
        this.#upload([...dataTransfer.files], this.#context.targetOf(element));
    };
    this.#context.listen(window, 'drop', onDrop, signal);
  }

  shadowRoot(root: EventTarget, signal: AbortSignal): void {
    onCapture(root, 'change', (event) => this.#change(event), signal);
  }

  /** An input that the app never attaches sends its events nowhere else. */
  watchChooser(input: HTMLInputElement): void {
    if (!input.isConnected)
      input.addEventListener('change', (event) => this.#change(event), { capture: true, once: true });
  }

  #change(event: Event): void {
    const context = this.#context;
    const element = eventElement(event);
    if (!element || context.suspendedBy.size || isOwnEvent(event) || this.#handled.has(event)) return;
    this.#handled.add(event);
    // Widgets keep a hidden <select> in step with themselves; test tools choose in a visible one by script.
    const byPerson =
      event.isTrusted || (!context.isNested(event) && (isFileInput(element) || boxOf(element).height > 4));
    if (byPerson && isSelect(element)) this.#select(element);
    if (!byPerson || !isFileInput(element)) return;
    const files = [...((element as HTMLInputElement).files ?? [])];
    // Files that were dropped, and that the app hands on to its input.
    if (!event.isTrusted && context.sinceLastInput < 500 && context.lastAction?.step.command === 'upload') return;
    this.#dropOpeningSteps(element);
    this.#upload(files, element.isConnected ? context.targetOf(element) : undefined);
  }

  /** The clicks that opened the list or the chooser, and choices that this one replaces. True if there was a click. */
  #dropOpeningSteps(control: Element): boolean {
    const { stepList } = this.#context;
    const isSuperseded = ({ element, step }: Entry): boolean =>
      !!element &&
      controlOf(element) === control &&
      /^(click|doubleClick|drag|select)$/.test(step.command) &&
      !step.args.resets &&
      !step.dialogs &&
      step.effect !== 'navigates';
    let wasPressed = false;
    for (let last = stepList.last; last && isSuperseded(last); last = stepList.last) {
      wasPressed ||= last.step.command !== 'select' || !!last.step.args.click;
      stepList.remove(last);
    }
    return wasPressed;
  }

  #select(list: HTMLSelectElement): void {
    const context = this.#context;
    const names = Array.from(list.selectedOptions, (option) => optionName(option, list));
    const click = this.#dropOpeningSteps(list) || undefined;
    const elementTarget = context.targetOf(list);
    const options = names.map((name) =>
      name && holdsPrivate(list) ? context.secrets.variableFor('secret', name) : context.secrets.input(name),
    );
    const args = { options, click, target: elementTarget.target };
    const entry = context.add('select', args, elementTarget);
    setTimeout(() => {
      if (context.lastAction === entry && !hasSelected(list, names))
        context.revise(entry, 'select', { ...args, resets: true });
    }, 100);
  }

  #upload(files: File[], elementTarget: ElementTarget | undefined): void {
    const context = this.#context;
    if (files.reduce((size, file) => size + file.size, 0) > MAX_UPLOAD_BYTES)
      return markUnsupported(context, UPLOAD_TOO_LARGE);
    // Until the bytes are there the step must not pass for an upload, in case the page goes first.
    const entry = context.add(
      'unsupported',
      { what: 'An upload.', why: 'Its files could not be read in time.', next: 'Record it again.' },
      elementTarget,
    );
    const stored = Promise.all(files.map(readFile)).then((read) =>
      context.revise(entry, 'upload', {
        target: elementTarget?.target,
        files: read.map((file) => storableFile(file, (kind, content) => context.secrets.variableFor(kind, content))),
      }),
    );
    this.reading = Promise.allSettled([this.reading, stored]);
  }
}

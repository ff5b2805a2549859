import { documentOf, framesAround, outOfFrame, type Point } from '../../dom/frames.js';
import { onCapture, patch } from '../../dom/patch.js';
import { newId } from '../../util/id.js';
import { Redactor } from '../../secrets/redactor.js';
import type { Target } from '../../model/target.js';
import { nextFrame, sleep } from '../../runtime/clock.js';
import { callByName } from '../element-handle.js';
import { Keyboard } from '../keyboard/keyboard.js';
import { elementFunctions } from '../element-functions.js';
import { holdChooser } from '../file-chooser.js';
import { findTarget } from '../../locate/find.js';
import { knownPrivate } from '../../dom/known-private.js';
import { listenerProbe } from '../listeners.js';
import { pageFunctions } from '../page-functions.js';
import { watchActivations } from '../../observe/pages/activations.js';
import { LoadState } from '../../observe/pages/load-state.js';
import { watchPages, type PageWatcher } from '../../observe/pages/watch-pages.js';
import { requestProbe } from '../../observe/network.js';
import { Observer } from '../../observe/observer.js';
import { BETWEEN_KEYS_MS, MAX_TIMER_MS, WorkTracker } from '../../observe/work.js';
import type { FindOptions } from '../remote.js';
import type { Found, Lookup } from '../../locate/lookup.js';
import { DRIVEN } from '../../runtime/driven.js';
import { dumpPage } from '../dump-page.js';
import { DriverCapture } from './driver-capture.js';
import { FirefoxInput } from './firefox-input.js';
import { KeyListeners } from './key-listeners.js';
import { PressGuard, type PressResult } from './press-guard.js';
import { SecretCover } from './secret-cover.js';
import { PageGone, RECORDER_KEY, type ElementRef, type PageActivity } from './wire.js';
import { MessageProbe } from '../../observe/messages.js';
import { watchNewTabs } from '../../observe/pages/new-tabs.js';

/** The target lies in a frame that only another agent can see into: this one, with `rest` to look for there. */
export interface Handover {
  frame: Found<ElementRef>;
  rest: Target;
}

/** `firstAnswer` is to the options' `firstCall`. */
export type DriverLookup = Lookup<ElementRef> & { firstAnswer?: { value: unknown }; nodeId?: number | undefined };

const LOAD_TIMEOUT_MS = 1000;

/** The page side of a stage that lives outside the browser. It serves one page and the frames of that page's origin. */
export class PageDriver {
  readonly #id = newId();
  /** Only for waiting, which must know in the page what each request leads to. The stage reports what Playwright sees. */
  readonly #observer = new Observer();
  readonly #work = new WorkTracker(this.#observer);
  readonly #load = new LoadState(window);
  readonly #messages = new MessageProbe();
  readonly #guard = new PressGuard();
  readonly #firefox = new FirefoxInput();
  readonly #redactor = new Redactor();
  readonly #cover = new SecretCover({ redactor: this.#redactor, fields: knownPrivate });
  readonly capture = new DriverCapture({ redactor: this.#redactor, fields: knownPrivate });
  readonly #elements = new Map<ElementRef, WeakRef<Element>>();
  readonly #refs = new WeakMap<Element, ElementRef>();
  readonly #hostWaits: (() => void)[] = [];
  readonly #keyListeners: KeyListeners;
  readonly #lookForNewPage: () => void;
  #lastInput: keyof typeof MAX_TIMER_MS = 'pointer';

  constructor() {
    const { signal } = new AbortController();
    const own: PageWatcher = {
      globals: (inner, signal) => {
        Reflect.set(inner, DRIVEN, true);
        if (inner !== window) listenerProbe.globals?.(inner, signal);
      },
      document: (inner, signal) => {
        onCapture(
          inner,
          ['pointerdown', 'pointermove', 'wheel'],
          (event) => event.isTrusted && this.#begin('pointer'),
          signal,
        );
        onCapture(inner, ['keydown', 'beforeinput'], (event) => event.isTrusted && this.#begin('keys'), signal);
      },
      mutations: (records) => knownPrivate.noticeMutations(records),
    };
    // The host hears of a tab or a download only once it has been answered, and a run must not end before.
    const awaitHost = (): void => void this.#hostWaits.push(this.#work.beginWait());
    const choosers = watchActivations({
      // A person who is being recorded needs the real chooser.
      fileChooser: (input) => !Reflect.has(window, Symbol.for(RECORDER_KEY)) && (holdChooser(input), true),
      download: () => (awaitHost(), false),
    });
    const tabs = watchNewTabs(awaitHost);
    const requests = { globals: requestProbe(this.#observer).globals };
    const watchers = [
      own,
      this.#work,
      this.#messages,
      this.#load,
      this.#guard,
      this.#firefox,
      this.#cover,
      requests,
      choosers,
      tabs,
      this.capture.watcher,
    ];
    this.#lookForNewPage = watchPages(window, watchers, signal, false);
    // Last, since in this window they cannot tell the listeners above from the app's.
    listenerProbe.globals?.(window, signal);
    this.#keyListeners = new KeyListeners(signal);
  }

  #begin(kind: keyof typeof MAX_TIMER_MS): void {
    this.#lastInput = kind;
    this.#work.beginInput();
    this.#load.stay();
  }

  #refOf(element: Element): ElementRef {
    const ref = this.#refs.get(element) ?? `${this.#id}:${this.#elements.size}`;
    this.#refs.set(element, ref);
    this.#elements.set(ref, new WeakRef(element));
    return ref;
  }

  element(ref: ElementRef): Element {
    const element = this.#elements.get(ref)?.deref();
    if (!element?.ownerDocument.defaultView) throw new PageGone();
    return element;
  }

  callPage(name: string, args: unknown[]): unknown {
    return callByName(pageFunctions, name, window, args);
  }

  callElement(ref: ElementRef, name: string, args: unknown[]): unknown {
    return callByName(elementFunctions, name, this.element(ref), args);
  }

  async find(target: Target, options: FindOptions): Promise<DriverLookup | Handover> {
    const found = this.#lookFor(target, options);
    if (!options.firstCall || !('element' in found) || found.status !== 'found') return found;
    const [name, ...args] = options.firstCall;
    return { ...found, firstAnswer: { value: await this.callElement(found.element, name, args) } };
  }

  #lookFor(target: Target, options: FindOptions): DriverLookup | Handover {
    const look = (wanted: Target): Lookup<Element> =>
      findTarget(document, wanted, { ...options, redact: this.#redactor.pageText });
    const found = look(target);
    if ('element' in found)
      return {
        ...found,
        element: this.#refOf(found.element),
        nodeId: this.capture.watcher.picture(found.element)?.nodeId,
      };
    if (!found.inForeignFrame) return found;

    const { name, query, frames = [], frameLocators = [] } = target;
    if (query?.ref && !target.fingerprint) {
      const [ref = '', ...inner] = query.ref.match(/e\d+/g) ?? [];
      const frame = look({ name, query: { ref } });
      if (!('element' in frame)) return frame;
      const rest = { name, query: { ref: inner.join('') } };
      return { frame: { ...frame, element: this.#refOf(frame.element) }, rest };
    }
    for (let depth = 0; depth < (target.fingerprint ? frames : frameLocators).length; depth++) {
      const frame = look(
        target.fingerprint
          ? { name, frames: frames.slice(0, depth), fingerprint: frames[depth] }
          : { name, frameLocators: frameLocators.slice(0, depth), locators: frameLocators.slice(depth, depth + 1) },
      );
      if (!('element' in frame) || documentOf((frame.element as HTMLIFrameElement).contentWindow)) continue;
      const rest = { ...target, frames: frames.slice(depth + 1), frameLocators: frameLocators.slice(depth + 1) };
      return { frame: { ...frame, element: this.#refOf(frame.element) }, rest };
    }
    return found;
  }

  activity(): PageActivity {
    this.#lookForNewPage();
    const { scripts, requests, ...timing } = this.#work.status;
    const { loading, leaving } = this.#load;
    const busy = { loading: loading || scripts > 0, leaving, requests };
    return {
      page: this.#id,
      url: document.URL,
      title: document.title,
      reacted: this.#work.reacted,
      messages: this.#messages.recent,
      ...busy,
      ...timing,
    };
  }

  /** For what only the host sees: a dialog, a download, a new tab. */
  noteReaction(): void {
    this.#hostWaits.shift()?.();
    this.#work.reacted = true;
    this.#load.stay();
  }

  async settle(): Promise<void> {
    const limit = performance.now() + LOAD_TIMEOUT_MS;
    while (this.#load.isFresh && performance.now() < limit) await sleep(2);
    await this.#work.settle({ maxTimer: MAX_TIMER_MS[this.#lastInput], frames: !document.hidden });
  }

  breathe(): Promise<void> {
    return this.#work.settle({ maxTimer: BETWEEN_KEYS_MS, requests: false, frames: !document.hidden });
  }

  nextFrame(): Promise<void> {
    return nextFrame(window);
  }

  /** Where a point of the element's own frame lies in this window. */
  place(ref: ElementRef, point: Point): Point {
    return framesAround(this.element(ref), window).reduceRight(outOfFrame, point);
  }

  /** The same for a point in the page that a frame shows. */
  placeFromFrame(ref: ElementRef, point: Point): Point {
    return this.place(ref, outOfFrame(point, this.element(ref)));
  }

  /** From now on a press that misses the element reaches nobody. Undefined if it would miss already. */
  guard(ref: ElementRef, point: Point): Point | undefined {
    return this.#guard.arm(this.element(ref), point) ? this.place(ref, point) : undefined;
  }

  pressResult(ref: ElementRef): PressResult {
    this.element(ref);
    return this.#guard.result();
  }

  endGuard(): void {
    this.#guard.disarm();
  }

  finishDoubleClick(): void {
    this.#firefox.finishDoubleClick();
  }

  expectDrag(): void {
    this.#firefox.expectDrag();
  }

  isFocusUnheard(): boolean {
    return this.#keyListeners.isFocusUnheard;
  }

  paste(text: string): void {
    this.#begin('keys');
    new Keyboard(() => document).paste(text);
  }

  /** For a secret whose keys the host's library would list in a report. */
  async typeUnseen(text: string): Promise<void> {
    const keyboard = new Keyboard(() => document);
    for (const character of text) {
      this.#begin('keys');
      if (/[\n\r\t]/.test(character)) keyboard.insert(character);
      else await keyboard.typeCharacter(character);
      await this.breathe();
    }
  }

  insertUnseen(text: string): void {
    this.#begin('keys');
    new Keyboard(() => document).insert(text);
  }

  /** Likewise: the host answers a prompt with `standIn`, and the app gets `text`. */
  answerUnseen(answers: [standIn: string, text: string][]): void {
    const texts = new Map(answers);
    const answer =
      (ask: typeof prompt): typeof prompt =>
      (...args) => {
        const given = ask.apply(window, args);
        return texts.get(given ?? '') ?? given;
      };
    patch(window, 'prompt', answer, new AbortController().signal);
  }

  keepSecrets(values: Record<string, string>): void {
    for (const [name, value] of Object.entries(values)) this.#redactor.set(name, value);
  }

  /** `always` keeps them covered as the page changes, for a video. */
  coverSecrets(always: boolean): void {
    this.#cover.cover(always);
  }

  outline(ref: ElementRef): void {
    this.#cover.outline(this.element(ref));
  }

  uncover(): void {
    this.#cover.uncover();
  }

  dump(marked?: ElementRef): string {
    const masking = { redactor: this.#redactor, fields: knownPrivate };
    return dumpPage(document, masking, marked ? this.element(marked) : undefined);
  }
}

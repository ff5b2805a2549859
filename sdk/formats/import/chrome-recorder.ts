import * as z from 'zod/mini';
import { FLOW_FORMAT, viewportSchema, type Viewport } from '../../model/flow.js';
import { countsItsWay, partsOf, wordsOf, type Locator } from '../../model/locator.js';
import { mapStrings } from '../../secrets/redactor.js';
import { parseWith, pathText } from '../../model/schema-errors.js';
import type { Target } from '../../model/target.js';
import { routePattern } from '../../model/url.js';
import { literal } from '../../model/variables.js';
import { splitChord } from '../../model/keys.js';
import {
  urlIn,
  convertStep,
  NotConvertible,
  stableId,
  withIds,
  type Draft,
  type Imported,
  type ImportNote,
} from './conversion.js';
import { checked, nameFor, usable } from './locators.js';

const number = z.optional(z.number());
const text = z.optional(z.string());
const flag = z.optional(z.boolean());

export const recordingSchema = z.object({ title: z.string(), timeout: number, steps: z.array(z.unknown()) });

const stepSchema = z.object({
  type: z.string(),
  timeout: number,
  target: text,
  frame: z.optional(z.array(z.int().check(z.gte(0)))),
  assertedEvents: z.optional(z.array(z.object({ type: z.string(), url: text }))),
  selectors: z.optional(z.array(z.union([z.string(), z.array(z.string())]))),
  ...{ url: text, value: text, key: text, expression: text, button: text, deviceType: text, operator: text },
  ...{ offsetX: number, offsetY: number, duration: number, x: number, y: number, count: number },
  ...{ width: number, height: number, isMobile: flag, hasTouch: flag, visible: flag },
  ...{ download: number, upload: number, latency: number },
  attributes: z.optional(z.record(z.string(), z.string())),
  properties: z.optional(z.record(z.string(), z.unknown())),
});

/** `outerFrame` is set where the step's `target` is a frame. */
type RecordedStep = z.infer<typeof stepSchema> & { outerFrame?: Locator | undefined };

const outlineSchema = z.pick(stepSchema, { type: true, key: true, target: true });

const LONG_PRESS_MS = 500;
const BUTTONS: Record<string, string | undefined> = { primary: 'left', auxiliary: 'middle', secondary: 'right' };
const MODIFIERS = ['Alt', 'Control', 'Meta', 'Shift'];

/** They only help to compose a character, and a `change` holds the text. */
const COMPOSING_KEYS = ['AltGraph', 'Dead', 'Process'];

const FIELD_PATH = /^xpath=.*\/(input|textarea|select)(\[\d+\])?$/;

function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new NotConvertible(`It has no "${name}".`);
  return value;
}

function locatorOf(selector: string | string[]): Locator {
  const parts = [selector].flat().map((part) => {
    const prefix = /^(aria|text|xpath|pierce)\//.exec(part);
    return prefix ? `${prefix[1]}=${literal(part.slice(prefix[0].length))}` : `css=${literal(part)}`;
  });
  return parts.length > 1 ? parts : (parts[0] ?? 'css=');
}

function locatorsOf({ selectors }: RecordedStep): Locator[] {
  const locators = usable(selectors ?? [], locatorOf);
  return locators.length ? locators : [checked(locatorOf(required(selectors?.[0], 'selectors')))];
}

const framesOf = ({ frame = [], outerFrame }: RecordedStep): Locator[] | undefined => {
  const all = [...(outerFrame ? [outerFrame] : []), ...frame.map((index) => `index=${index}`)];
  return all.length ? all : undefined;
};

const frameOn = (origin: string): string => `css=iframe[src^="${literal(origin)}"]`;

const isOnField = ({ selectors = [] }: RecordedStep): boolean =>
  selectors.flat().some((part) => FIELD_PATH.test(part.replace('xpath/', 'xpath=')));

/** Chrome lists a path before the element's text, and the path leads elsewhere once a list is sorted anew. */
function surestFirst(locators: Locator[], isField: boolean): Locator[] {
  const doubtOf = (locator: Locator): number => {
    const kinds = partsOf(locator).map(({ kind }) => kind);
    // A field's "text" is its value, which the step may not have typed yet.
    if (kinds.includes('text') ? isField : kinds.includes('aria') && !wordsOf(locator)) return 2;
    return countsItsWay(locator) ? 1 : 0;
  };
  return locators.sort((one, other) => doubtOf(one) - doubtOf(other));
}

function targetOf(step: RecordedStep): Target {
  const given = locatorsOf(step);
  const locators = surestFirst(given, step.type === 'change' || given.flat().some((part) => FIELD_PATH.test(part)));
  return { name: nameFor(locators), locators, frameLocators: framesOf(step) };
}

/** The state that runs through one recording. */
class Converter {
  baseUrl: string | undefined;
  viewport: Viewport | undefined;
  /** The step that was converted last must lead to another page. */
  navigates = false;
  /** The check of the URL that it led to. */
  arrival: Draft[] = [];
  /** Where the last navigation led. */
  pageUrl: string | undefined;
  readonly #held = new Set<string>();
  /** A modifier that has gone down with nothing after it yet. */
  #lonely: string | undefined;
  /** By the URLs that they have shown. */
  readonly #tabs = new Map([['main', 0]]);
  #tab = 0;
  #hasBegun = false;
  /** The targets that are frames. */
  readonly #frames = new Set<string>();
  /** A step on this page may have opened a pop-up that no step has used yet. */
  #mayHaveOpened = false;
  #hasNotedShortcuts = false;
  /** Cmd in a recording from a Mac, where Ctrl is a key of its own. */
  readonly #shortcutKey: string;
  /** Only a tab is resized, opened or closed. */
  readonly #surelyTabs: Set<string | undefined>;

  constructor(
    steps: readonly unknown[],
    private readonly note: (text: string) => void,
  ) {
    const all = steps.flatMap((step) => outlineSchema.safeParse(step).data ?? []);
    this.#shortcutKey = all.some(({ key }) => key === 'Meta') ? 'Meta' : 'Control';
    const ofTabs = all.filter(({ type }) => ['setViewport', 'navigate', 'close'].includes(type));
    this.#surelyTabs = new Set(ofTabs.map(({ target }) => target));
  }

  /** Chrome names a frame of another origin by its URL, just as it names a pop-up. A pop-up needs a click or a key to open. */
  #frameOf({ target = '' }: RecordedStep): Locator | undefined {
    if (this.#tabs.has(target) || this.#surelyTabs.has(target) || !/^https?:/.test(target) || !URL.canParse(target))
      return undefined;
    const { origin } = new URL(target);
    if (!this.#frames.has(origin)) {
      const page = this.pageUrl && URL.canParse(this.pageUrl) ? new URL(this.pageUrl).origin : this.baseUrl;
      if (origin === page) return undefined;
      const isFrame = !this.#mayHaveOpened;
      this.note(
        `The recording does not say whether ${origin} is in a frame or a pop-up. ` +
          (isFrame
            ? 'It is taken for a frame, which needs `heal run`.'
            : `It is taken for a pop-up. For a frame, delete the steps that switch tabs, and give the targets "frameLocators": ${JSON.stringify([frameOn(origin)])}.`),
      );
      if (!isFrame) return undefined;
      this.#frames.add(origin);
    }
    return frameOn(origin);
  }

  /** Ids and the query differ from run to run. */
  #arrival({ type, url: opened, frame, outerFrame, assertedEvents = [] }: RecordedStep): Draft[] {
    const url = assertedEvents.findLast((event) => event.type === 'navigation')?.url;
    if (!url || frame?.length || outerFrame || !/^https?:/.test(url) || !URL.canParse(url)) return [];
    if (type === 'navigate' && (url === opened || !opened?.startsWith('http'))) return [];
    const { origin } = new URL(url);
    const pattern = (origin === this.baseUrl ? '' : origin) + routePattern(url);
    return [{ command: 'assertUrl', args: { url: literal(pattern), match: 'pattern' } }];
  }

  #switchTab({ target: given = 'main', assertedEvents = [] }: RecordedStep): Draft[] {
    const target = /^\s*main\s*$/i.test(given) ? 'main' : given;
    if (target !== 'main' && !URL.canParse(target))
      throw new NotConvertible('Its "target" is neither "main" nor a URL.');
    const before = this.#tab;
    const isNew = !this.#tabs.has(target);
    this.#tab = this.#tabs.get(target) ?? Math.max(...this.#tabs.values()) + 1;
    for (const url of [target, ...(this.#tab ? assertedEvents.flatMap(({ url }) => url ?? []) : [])])
      this.#tabs.set(url, this.#tab);
    if (isNew) this.#mayHaveOpened = false;
    if (this.#tab === before) return [];
    // Chrome knows a pop-up by its URL, and Heal by the order of opening, which may give another one.
    const proof = isNew ? [{ command: 'assertUrl', args: { url: literal(urlIn(target, this.baseUrl)) } }] : [];
    return [{ command: 'switchTab', args: { tab: this.#tab } }, ...proof];
  }

  #click(step: RecordedStep): Draft[] {
    const { type, button = 'primary', offsetX: x, offsetY: y, duration = 0, deviceType = 'mouse' } = step;
    if (button === 'back' || button === 'forward')
      return [{ command: button === 'back' ? 'goBack' : 'goForward', args: {} }];
    if (deviceType !== 'mouse') this.note(`It uses the mouse in place of ${deviceType}.`);
    const at = {
      position: x === undefined || y === undefined ? undefined : { x, y, pixels: true },
      target: targetOf(step),
    };
    if (type === 'click' && button === 'primary' && duration >= LONG_PRESS_MS && !this.#held.size) {
      const pause = { command: 'wait', args: { seconds: Math.round(duration) / 1000 } };
      return [
        { command: 'mouse', args: { action: 'down', ...at } },
        pause,
        { command: 'mouse', args: { action: 'up', ...at } },
      ];
    }
    const modifiers = this.#held.size ? [...this.#held] : undefined;
    return [
      {
        command: type,
        args: { button: button === 'primary' ? undefined : (BUTTONS[button] ?? button), modifiers, ...at },
      },
    ];
  }

  /** A press is whole at its `keyDown`. A `keyUp` by itself ends a key whose text is in a `change`. */
  #key({ type, key: given }: RecordedStep, lonely: string | undefined): Draft[] {
    const key = required(given, 'key');
    const modifier = key === this.#shortcutKey ? 'ControlOrMeta' : MODIFIERS.find((name) => name === key);
    if (type === 'keyUp') {
      this.#held.delete(modifier ?? '');
      return lonely === key ? [{ command: 'press', args: { key } }] : [];
    }
    if (modifier) {
      if (modifier === 'ControlOrMeta' && !this.#hasNotedShortcuts) {
        this.note(`${key} becomes the shortcut key of the system that runs the flow: Cmd on macOS, else Ctrl.`);
        this.#hasNotedShortcuts = true;
      }
      this.#held.add(modifier);
      this.#lonely = key;
      return [];
    }
    if (COMPOSING_KEYS.includes(key)) return [];
    const chord = [...this.#held, key === ' ' ? 'Space' : key].join('+');
    splitChord(chord);
    return [{ command: 'press', args: { key: chord } }];
  }

  #waitForElement(step: RecordedStep): Draft {
    // The schema says "==", but Chrome's own runner takes ">=".
    const { operator = '>=', count = 1, visible = true, attributes, properties } = step;
    if (operator === '>=' && count === 1 && visible && !attributes && !properties)
      return { command: 'assertPresent', args: { target: targetOf(step) } };
    const expected = mapStrings({ attributes, properties }, literal);
    const where = { locators: locatorsOf(step), frameLocators: framesOf(step) };
    return { command: 'assertMatches', args: { operator, count, ...expected, not: !visible || undefined, ...where } };
  }

  #navigate(url: string): Draft {
    if (/^(chrome|edge):\/\/new-?tab/.test(url)) return { command: 'goto', args: { url: 'about:blank' } };
    if (/^https?:/.test(url) && URL.canParse(url)) this.baseUrl ??= new URL(url).origin;
    return { command: 'goto', args: { url: literal(urlIn(url, this.baseUrl)) } };
  }

  #setViewport({ width, height, isMobile, hasTouch }: RecordedStep): Draft[] {
    if (isMobile || hasTouch) this.note('Only the size is taken over, not the mobile device.');
    const viewport = viewportSchema.safeParse({ width, height }).data;
    if (this.#hasBegun || !viewport) return [{ command: 'setViewport', args: { width, height } }];
    this.viewport = viewport;
    return [];
  }

  #convert(step: RecordedStep): Draft[] {
    const lonely = this.#lonely;
    this.#lonely = undefined;
    switch (step.type) {
      case 'setViewport':
        return this.#setViewport(step);
      case 'navigate':
        return [this.#navigate(required(step.url, 'url'))];
      case 'click':
      case 'doubleClick':
        return this.#click(step);
      case 'hover':
        return [{ command: 'hover', args: { target: targetOf(step) } }];
      case 'change':
        if (step.value?.startsWith('C:\\fakepath\\'))
          throw new NotConvertible('The recording does not hold the file that was chosen.');
        return [
          { command: 'setValue', args: { value: literal(required(step.value, 'value')), target: targetOf(step) } },
        ];
      case 'keyDown':
      case 'keyUp':
        return this.#key(step, lonely);
      case 'scroll': {
        const selectors = step.selectors ?? (framesOf(step) ? ['html'] : undefined);
        return [
          { command: 'scroll', args: { x: step.x, y: step.y, target: selectors && targetOf({ ...step, selectors }) } },
        ];
      }
      case 'waitForElement':
        return [this.#waitForElement(step)];
      case 'waitForExpression':
        return [
          {
            command: 'waitForScript',
            args: { condition: literal(required(step.expression, 'expression')), frameLocators: framesOf(step) },
          },
        ];
      case 'close':
        this.#tab = -1;
        return [{ command: 'closeTab', args: {} }];
      case 'emulateNetworkConditions':
        if (step.download === 0 && step.upload === 0) throw new NotConvertible('A flow cannot go offline.');
        if ([step.download, step.upload, step.latency].some((limit = 0) => limit > 0))
          throw new NotConvertible('Heal does not slow the network down.');
        return [];
      case 'customStep':
        throw new NotConvertible('Only the extension that made it knows what it does.');
      default:
        throw new NotConvertible('Heal does not know this type of step.');
    }
  }

  convert(data: unknown, usualTimeout: number | undefined): Draft[] {
    [this.navigates, this.arrival] = [false, []];
    const parsed = parseWith(stepSchema, data);
    if (!('data' in parsed)) throw new NotConvertible(`"${pathText(parsed.path) || 'It'}" ${parsed.cause}.`);
    const step = { ...parsed.data, outerFrame: this.#frameOf(parsed.data) };
    const drafts = [...(step.outerFrame ? [] : this.#switchTab(step)), ...this.#convert(step)];
    this.#hasBegun ||= drafts.length > 0;
    const loadsPage = !step.outerFrame && !!step.assertedEvents?.some(({ type }) => type === 'navigation');
    const presses = /click/i.test(step.type)
      ? !isOnField(step)
      : step.type === 'keyDown' && /^(Enter| )$/.test(step.key ?? '');
    this.#mayHaveOpened = !loadsPage && step.type !== 'navigate' && (presses || this.#mayHaveOpened);
    this.navigates = step.type !== 'navigate' && loadsPage;
    this.arrival = this.#arrival(step).map((draft) => ({ ...draft, timeout: step.timeout ?? usualTimeout }));
    if (!step.outerFrame)
      this.pageUrl = step.assertedEvents?.findLast(({ url }) => url)?.url ?? step.url ?? this.pageUrl;
    return drafts.map((draft) => ({ ...draft, timeout: step.timeout ?? usualTimeout }));
  }
}

export function importRecording({ title, timeout, steps }: z.infer<typeof recordingSchema>): Imported {
  const notes: ImportNote[] = [];
  let number = 0;
  const converter = new Converter(steps, (text) => notes.push({ test: title, step: number, text }));
  const drafts: Draft[] = [];
  const pageUrls: Imported['pageUrls'] = [];
  for (const [index, step] of steps.entries()) {
    number = index + 1;
    const { pageUrl } = converter;
    const { type } = (step ?? {}) as { type?: unknown };
    const converted = convertStep(
      typeof type === 'string' ? type : 'The step',
      () => converter.convert(step, timeout),
      (text) => notes.push({ test: title, step: number, text, fails: true }),
    );
    drafts.push(...converted);
    pageUrls.push(...converted.map(() => pageUrl));
    // A `keyUp` gives no step of its own, so its navigation belongs to the press.
    const last = drafts.at(-1);
    if (last && converter.navigates) last.effect = 'navigates';
    drafts.push(...converter.arrival);
    pageUrls.push(...converter.arrival.map(() => converter.pageUrl));
  }
  const { baseUrl, viewport } = converter;
  const about = { id: stableId(JSON.stringify([title, baseUrl])), name: title, ...(viewport && { viewport }) };
  return {
    flows: [{ format: FLOW_FORMAT, ...about, start: 'fresh', secrets: [], steps: withIds(drafts) }],
    notes,
    baseUrl,
    pageUrls,
  };
}

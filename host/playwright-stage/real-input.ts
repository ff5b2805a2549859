import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Point } from '../../sdk/dom/frames.js';
import { HealError, messageOf } from '../../sdk/model/problem.js';
import { unlessGone } from '../../sdk/injected/host/wire.js';
import { dragPath } from '../../sdk/stage/drag-path.js';
import type { Button, ClickOptions, DragOptions, ElementPoint, StageInput } from '../../sdk/stage/stage.js';
import type { DriverLink } from './driver-link.js';
import { remote } from './remote-element.js';
import { isFirefox } from './tools/emulation.js';

export interface InputSurroundings {
  /** The agent of the element that was last found, which is where the keys go. */
  link(): DriverLink;
  onText(text: string): Promise<void>;
  /** Whether the text must not pass through Playwright's keyboard. */
  isHidden(text: string): boolean;
}

/** From an agent's window, through the frames of other origins around it, to the tab. */
async function inTab(link: DriverLink, point: Point): Promise<Point> {
  return link.via ? inTab(link.via.link, await link.via.link.ask('placeFromFrame', link.via.ref, point)) : point;
}

export async function placeOf({ element, point }: ElementPoint): Promise<Point> {
  const { link, ref } = remote(element);
  return inTab(link, link.frame.childFrames().length ? await link.ask('place', ref, point) : point);
}

const isUnknownKey = (error: unknown): boolean => messageOf(error).includes('Unknown key');

const pressLost = (): HealError =>
  new HealError({
    code: 'target-not-actionable',
    what: 'The press did not reach the element.',
    why: "A frame of another origin, or one of the browser's own menus, took it.",
    next: 'Add a step before this one that closes what is in the way.',
  });

/** The browser's own mouse and keyboard. */
export class RealInput implements StageInput {
  readonly #around: InputSurroundings;
  /** Each key that is down, with the tab that has it. */
  readonly #keys = new Map<string, Page>();
  #button: Button = 'left';
  #at: { page: Page; point: Point } | undefined;

  constructor(around: InputSurroundings) {
    this.#around = around;
  }

  /** An input that closes its tab or unloads its page has arrived all the same. */
  async #send(act: (page: Page) => Promise<void>): Promise<void> {
    const link = this.#around.link();
    await link.within(act(link.frame.page())).catch(unlessGone);
  }

  #moveTo(point: Point): Promise<void> {
    return this.#send((page) => {
      this.#at = { page, point };
      return page.mouse.move(point.x, point.y);
    });
  }

  async move(to: ElementPoint): Promise<void> {
    await this.#moveTo(await placeOf(to));
  }

  /** Where the button went down and how far the element has moved since. Undefined, with the button up, if it missed. */
  async #down(at: ElementPoint, button: Button): Promise<{ point: Point; shift?: Point } | undefined> {
    const { link, ref } = remote(at.element);
    const local = await link.ask('guard', ref, at.point);
    if (!local) return undefined;
    const point = await inTab(link, local);
    const isThere =
      this.#at?.page === link.frame.page() && this.#at.point.x === point.x && this.#at.point.y === point.y;
    if (!isThere) await this.#moveTo(point);
    await this.#send(({ mouse }) => mouse.down({ button }));
    const result = await link.askIfThere('pressResult', ref);
    if (!result || result.state === 'hit') return { point, shift: result?.shift };
    await this.#send(({ mouse }) => mouse.up({ button }));
    await link.askIfThere('endGuard');
    if (result.state === 'lost') throw pressLost();
    return undefined;
  }

  /** A press that may become a drag. */
  async #grab(at: ElementPoint, button: Button): Promise<Point | undefined> {
    const pressed = await this.#down(at, button);
    const { link } = remote(at.element);
    if (pressed && isFirefox(link.frame.page())) await link.askIfThere('expectDrag');
    return pressed?.point;
  }

  async click(at: ElementPoint, { button, count }: ClickOptions): Promise<boolean> {
    const pressed = await this.#down(at, button);
    if (!pressed) return false;
    const { point, shift } = pressed;
    // Leaving a field can bring up a message that pushes the button away, and the click would be lost.
    if (shift?.x || shift?.y) await this.#moveTo({ x: point.x + shift.x, y: point.y + shift.y });
    await this.#send(async ({ mouse }) => {
      await mouse.up({ button });
      for (let clickCount = 2; clickCount <= count; clickCount++) {
        await mouse.down({ button, clickCount });
        await mouse.up({ button, clickCount });
      }
    });
    const { link } = remote(at.element);
    if (count > 1 && button === 'left' && isFirefox(link.frame.page())) await link.askIfThere('finishDoubleClick');
    return true;
  }

  async hold(at: ElementPoint, button: Button = 'left'): Promise<boolean> {
    this.#button = button;
    return !!(await this.#grab(at, button));
  }

  async release(at?: ElementPoint): Promise<void> {
    if (at) await this.move(at);
    await this.#send(({ mouse }) => mouse.up({ button: this.#button }));
  }

  async drag(from: ElementPoint, to: ElementPoint, { button, hold, path }: DragOptions): Promise<boolean> {
    const end = await placeOf(to);
    const start = await this.#grab(from, button);
    if (!start) return false;
    const { link } = remote(from.element);
    async function rest(wait: number | undefined): Promise<void> {
      await Promise.all([link.askIfThere('nextFrame'), wait && sleep(wait)]);
      await link.askIfThere('breathe');
    }
    await rest(hold);
    for (const point of dragPath(start, end, path)) {
      await this.#moveTo(point);
      await rest(point.wait);
    }
    await this.#send(({ mouse }) => mouse.up({ button }));
    return true;
  }

  wheel({ x, y }: Point): Promise<void> {
    return this.#send(({ mouse }) => mouse.wheel(x, y));
  }

  #nameOf(key: string): string {
    return this.#keys.has('Shift') && /^[a-z]$/.test(key) ? key.toUpperCase() : key;
  }

  /** Playwright knows the keys of a US keyboard only. */
  #strike(how: 'press' | 'down', key: string): Promise<void> {
    return this.#send(({ keyboard }) =>
      keyboard[how](this.#nameOf(key)).catch((error: unknown) => {
        if (this.#keys.size || !isUnknownKey(error)) throw error;
        return keyboard.insertText(key);
      }),
    );
  }

  press(key: string): Promise<void> {
    return this.#strike('press', key);
  }

  async keyDown(key: string): Promise<void> {
    const page = this.#around.link().frame.page();
    await this.#strike('down', key);
    this.#keys.set(key, page);
  }

  async keyUp(key: string): Promise<void> {
    const page = this.#keys.get(key);
    this.#keys.delete(key);
    if (page?.isClosed() === false)
      await this.#send(() => page.keyboard.up(this.#nameOf(key))).catch((error: unknown) => {
        if (!isUnknownKey(error)) throw error;
      });
  }

  async isKeyDown(key: string): Promise<boolean> {
    return this.#keys.has(key);
  }

  /** Over WebDriver BiDi, Playwright only sets the field's value, and React takes that for no change. */
  async #insert(text: string): Promise<void> {
    const link = this.#around.link();
    if (isFirefox(link.frame.page()) || this.#around.isHidden(text)) return link.askIfThere('insertUnseen', text);
    await this.#send(({ keyboard }) => keyboard.insertText(text));
  }

  /** A line break is written, not pressed: in many fields the Enter key sends the text off. */
  async type(text: string): Promise<void> {
    await this.#around.onText(text);
    if (this.#around.isHidden(text)) return this.#around.link().askIfThere('typeUnseen', text);
    if (await this.#around.link().askIfThere('isFocusUnheard')) return this.#insert(text);
    for (const character of text) {
      // Playwright knows the keys of a US keyboard only, and inserts the rest.
      await (/[ -~]/.test(character)
        ? this.#send(({ keyboard }) => keyboard.type(character))
        : this.#insert(character));
      await this.#around.link().askIfThere('breathe');
    }
  }

  async insert(text: string): Promise<void> {
    await this.#around.onText(text);
    await this.#around.link().askIfThere('breathe');
    await this.#insert(text);
  }

  async paste(text: string): Promise<void> {
    await this.#around.onText(text);
    await this.#around.link().askIfThere('breathe');
    await this.#around.link().askIfThere('paste', text);
  }
}

import { elementOf } from '../../injected/element-handle.js';
import { BETWEEN_KEYS_MS, type WorkTracker } from '../../observe/work.js';
import type { Point } from '../../dom/frames.js';
import type { Button, ClickOptions, DragOptions, ElementPoint, StageInput } from '../../stage/stage.js';
import { Keyboard } from '../../injected/keyboard/keyboard.js';
import { Pointer, type Place } from './pointer.js';

export interface InputSurroundings {
  work: WorkTracker;
  top(): Document | undefined;
  nextFrame(): Promise<void>;
  /** Called as each input begins. */
  onInput(kind: 'pointer' | 'keys'): void;
}

const placeOf = ({ element, point }: ElementPoint): Place => ({ element: elementOf(element), point });

/** A stage's input, simulated with DOM events. */
export class SyntheticInput implements StageInput {
  readonly pointer = new Pointer(() => this.#keyboard.modifiers);
  readonly #keyboard: Keyboard;
  readonly #around: InputSurroundings;

  constructor(around: InputSurroundings) {
    this.#around = around;
    this.#keyboard = new Keyboard(() => around.top());
  }

  move(to: ElementPoint): Promise<void> {
    this.#around.onInput('pointer');
    this.pointer.move(elementOf(to.element).ownerDocument, to.point);
    return Promise.resolve();
  }

  click(at: ElementPoint, options: ClickOptions): Promise<boolean> {
    this.#around.onInput('pointer');
    return this.pointer.click(placeOf(at), options);
  }

  async hold(at: ElementPoint, button: Button = 'left'): Promise<boolean> {
    this.#around.onInput('pointer');
    return (await this.pointer.hold(placeOf(at), button)) !== undefined;
  }

  release(at?: ElementPoint): Promise<void> {
    this.#around.onInput('pointer');
    return this.pointer.release(at && placeOf(at));
  }

  drag(from: ElementPoint, to: ElementPoint, options: DragOptions): Promise<boolean> {
    this.#around.onInput('pointer');
    return this.pointer.drag(placeOf(from), placeOf(to), options, async () => {
      await this.#around.nextFrame();
      await this.#breathe();
    });
  }

  async wheel(delta: Point): Promise<void> {
    this.#around.onInput('pointer');
    this.pointer.wheel(delta);
  }

  press(key: string): Promise<void> {
    this.#around.onInput('keys');
    return this.#keyboard.press(key);
  }

  keyDown(key: string): Promise<void> {
    this.#around.onInput('keys');
    return this.#keyboard.down(key);
  }

  /** It ends an input and begins none, so the step still waits for what that input started. */
  keyUp(key: string): Promise<void> {
    return this.#keyboard.up(key);
  }

  async isKeyDown(key: string): Promise<boolean> {
    return this.#keyboard.isDown(key);
  }

  async type(text: string): Promise<void> {
    for (const character of text) {
      this.#around.onInput('keys');
      await this.#keyboard.typeCharacter(character);
      await this.#breathe();
    }
  }

  async insert(text: string): Promise<void> {
    await this.#breathe();
    this.#around.onInput('keys');
    this.#keyboard.insert(text);
  }

  async paste(text: string): Promise<void> {
    await this.#breathe();
    this.#around.onInput('keys');
    this.#keyboard.paste(text);
  }

  #breathe(): Promise<void> {
    return this.#around.work.settle({
      maxTimer: BETWEEN_KEYS_MS,
      requests: false,
      frames: !this.#around.top()?.hidden,
    });
  }
}

import type { Locator } from '../../../model/locator.js';
import type { Step } from '../../../model/step.js';
import type { Position, Target } from '../../../model/target.js';
import type { Code, Dialect, Matcher, Options } from './dialect.js';
import type { Locators, Purpose } from './locators.js';
import type { Scope } from './scope.js';

/** Without a position, Playwright takes the middle of the part that is on the screen. */
const WHOLLY_SHOWN_PX = 500;

/** What a command's entry writes its step with. */
export class StepWriter {
  readonly dialect: Dialect;

  constructor(
    readonly step: Step,
    readonly scope: Scope,
    readonly locators: Locators,
    /** Rewrites the lines of the action before this step. */
    readonly wrapAction: (wrap: (lines: Code[]) => Code[]) => void,
  ) {
    this.dialect = scope.dialect;
  }

  /** Has the action before this step wait for an event, and gives the name that will hold it. */
  readonly eventBefore = (event: 'download' | 'filechooser'): Code => {
    const name = this.scope.fresh(event === 'download' ? event : 'chooser');
    this.wrapAction((lines) => this.dialect.expecting(event, name, lines));
    return name;
  };

  readonly text = (template: string): Code => this.scope.text(template);

  readonly data = (value: unknown): Code => this.dialect.data(value);

  /** Unset for what is unset. */
  readonly optional = (value: unknown): Code | undefined => (value === undefined ? undefined : this.data(value));

  readonly find = (target: Target, purpose: Purpose = {}): Code =>
    this.locators.of(target, this.step.heal === false ? { ...purpose, heal: 'never' } : purpose);

  readonly read = (subject: Code, method: string, args?: Code[], options?: Options): Code =>
    this.dialect.awaited(this.dialect.call(subject, method, args, options));

  readonly act = (subject: Code, method: string, args?: Code[], options?: Options): Code =>
    this.dialect.statement(this.read(subject, method, args, options));

  readonly expect = (subject: Code, name: string, { options, ...rest }: Omit<Matcher, 'name'> = {}): Code => {
    const { timeout, soft } = this.step;
    return this.dialect.expect(subject, {
      name,
      soft,
      ...rest,
      options: { ...options, ...(timeout && { timeout: String(timeout) }) },
    });
  };

  readonly assign = (variable: string, value: Code): Code =>
    this.dialect.statement(`${this.scope.variable(variable)} = ${value}`);

  readonly script = (script: string, frames: Locator[] | undefined): Code =>
    this.scope.script(this.dialect.call(this.locators.inFrames(frames), 'locator', [this.data(':root')]), script);

  readonly condition = ({
    condition,
    frameLocators,
  }: {
    condition: string;
    frameLocators?: Locator[] | undefined;
  }): Code =>
    this.script(
      `return !!(await (${condition.trim().replace(/;$/, '')}${condition.includes('//') ? '\n' : ''}))`,
      frameLocators,
    );

  /** Playwright counts pixels. An element has its recorded size, unless the healer may put another in its place. */
  readonly point = (target: Target, position: Position | undefined, purpose?: 'drop'): Code | undefined => {
    if (!position) return undefined;
    const { x, y, pixels } = position;
    if (pixels) return this.data({ x: Math.round(x), y: Math.round(y) });
    const [, , width, height] = target.fingerprint?.looks?.box ?? [];
    if (!width || !height) return undefined;
    const isMiddle = (fraction: number, size: number): boolean =>
      size <= WHOLLY_SHOWN_PX && Math.abs(fraction - 0.5) * size <= 1;
    if (isMiddle(x, width) && isMiddle(y, height)) return undefined;
    if (!this.locators.heals(target)) return this.data({ x: Math.round(x * width), y: Math.round(y * height) });
    // As in a run: the point of a press may be another control in the new element, but a drop keeps its side.
    const asRecorded = purpose ? [] : [this.find({ ...target, name: `${target.name} as recorded` }, { heal: 'never' })];
    return this.dialect.awaited(
      this.scope.helper('pointIn', this.find(target, { points: true }), String(x), String(y), ...asRecorded),
    );
  };
}

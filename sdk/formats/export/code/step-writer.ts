import type { Locator } from '../../../model/locator.js';
import type { Step } from '../../../model/step.js';
import type { Position, Target } from '../../../model/target.js';
import type { Code, Dialect, Matcher, Options } from './dialect.js';
import type { Locators, Purpose } from './locators.js';
import type { Scope } from './scope.js';

/** What a command's entry writes its step with. */
export class StepWriter {
  readonly dialect: Dialect;

  constructor(
    readonly step: Step,
    readonly scope: Scope,
    readonly locators: Locators,
    /** Has the action before this step wait for an event, and gives the name that will hold it. */
    readonly eventBefore: (event: 'download' | 'filechooser') => Code,
  ) {
    this.dialect = scope.dialect;
  }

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

  /** Playwright counts pixels, so the element is taken to have its recorded size. */
  readonly point = ({ fingerprint }: Target, position: Position | undefined): Code | undefined => {
    const [, , width, height] = position?.pixels ? [0, 0, 1, 1] : (fingerprint?.looks?.box ?? []);
    return position && width && height
      ? this.data({ x: Math.round(position.x * width), y: Math.round(position.y * height) })
      : undefined;
  };
}

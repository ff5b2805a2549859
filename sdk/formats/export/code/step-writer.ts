import { originOf, originsNamedBefore } from '../../../flow/secret-origins.js';
import type { Locator } from '../../../model/locator.js';
import type { Step } from '../../../model/step.js';
import type { Position, Target } from '../../../model/target.js';
import type { Code, Dialect, Helper, Matcher, Options } from './dialect.js';
import type { Locators, Purpose } from './locators.js';
import type { PageScript } from './page-scripts.js';
import type { Scope } from './scope.js';

/** Without a position, Playwright takes the middle of the part that is on the screen. */
const WHOLLY_SHOWN_PX = 500;

/** What a command's entry writes its step with. */
export class StepWriter {
  readonly dialect: Dialect;
  readonly context: Code;

  constructor(
    readonly step: Step,
    readonly index: number,
    readonly scope: Scope,
    readonly locators: Locators,
    /** Rewrites the lines of the action before this step. */
    readonly wrapAction: (wrap: (lines: Code[]) => Code[]) => void,
  ) {
    this.dialect = scope.dialect;
    this.context = this.dialect.property('page', 'context');
  }

  /** Has the action before this step wait for an event, and gives the name that will hold it. */
  readonly eventBefore = (event: 'download' | 'filechooser'): Code => {
    const name = this.scope.fresh(event === 'download' ? event : 'chooser');
    this.wrapAction((lines) => this.dialect.expecting(event, name, lines));
    return name;
  };

  readonly text = (template: string): Code => this.scope.text(template);

  readonly data = (value: unknown): Code => this.dialect.data(value);

  /** JSON whose texts may hold variables. */
  readonly value = (value: unknown): Code => {
    if (typeof value === 'string') return this.text(value);
    if (Array.isArray(value)) return `[${value.map(this.value).join(', ')}]`;
    if (typeof value !== 'object' || !value) return this.data(value);
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return this.dialect.record(entries.map(([name, item]) => [name, this.value(item)]));
  };

  /** Text for a field. A secret often comes with the line break that ended its file. */
  readonly typed = (template: string, { fingerprint }: Target): Code =>
    this.scope.secretsIn(template).length && (fingerprint?.tag ?? 'input') === 'input'
      ? this.scope.helper('oneLine', this.text(template))
      : this.text(template);

  readonly pageUrl = (url: string): Code =>
    /^[a-z]+:/i.test(url) ? this.text(url) : this.scope.helper('inApp', this.dialect.baseUrl, this.text(url));

  /** Where a secret may go at this step, besides the app. */
  readonly originsFor = (secret: string): Code[] => {
    const { steps, secretOrigins = {} } = this.scope.flow;
    const [, allowed = []] = Object.entries(secretOrigins).find(([name]) => name === secret) ?? [];
    const urls = [...allowed, ...originsNamedBefore(steps, this.index)];
    return [...new Set(urls.flatMap((url) => originOf(url) ?? []))].map(this.data);
  };

  readonly mayGet = (secret: string, url: Code): Code =>
    this.dialect.call('app', 'mayGetSecret', [url, ...this.originsFor(secret)]);

  readonly needsFiles = (paths: readonly string[]): void => {
    for (const path of paths) this.scope.notes.add(`It reads ${path}, from the folder that it is run in.`);
  };

  readonly run = (helper: Helper, ...args: Code[]): Code =>
    this.dialect.statement(this.dialect.awaited(this.scope.helper(helper, ...args)));

  readonly fromPage = (script: PageScript, args: object): Code => {
    this.scope.pageScripts.add(script);
    return this.dialect.awaited(this.scope.helper('callInPage', 'page', script, this.value(args)));
  };

  readonly inPage = (script: PageScript, args: object): Code => this.dialect.statement(this.fromPage(script, args));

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

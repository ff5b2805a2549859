import { commandNamed, describeStep, targetsOf } from '../commands/catalogue.js';
import type { AgentTraits } from '../commands/command.js';
import { namesPage } from '../flow/secret-origins.js';
import { MAX_STEPS, parseFlow } from '../formats/flow-file.js';
import { DEFAULT_VIEWPORT, FLOW_FORMAT, type Flow } from '../model/flow.js';
import { newId } from '../util/id.js';
import { usageError } from '../model/problem.js';
import { withErrors, type RecordedError } from '../model/recorded-error.js';
import type { Learned } from '../model/run.js';
import type { Step } from '../model/step.js';
import { namesInStep } from '../flow/used-variables.js';
import { variablesIn, type Variables } from '../model/variables.js';
import { targetName } from '../record/naming/target-name.js';

export interface FlowRequest {
  name: string;
  /** Step numbers, from 1. By default all since the browser opened or the recording began. */
  from?: number | undefined;
  to?: number | undefined;
  skip?: readonly number[] | undefined;
  tags?: string[] | undefined;
}

export interface FlowSetting {
  baseUrl: string | undefined;
  variables: Variables;
  secrets: ReadonlySet<string>;
  /** The steps ran with the user's own storage. */
  keepsStorage: boolean;
}

const pageTrait = ({ command }: Step): AgentTraits['page'] => commandNamed(command)?.agent?.page;

export const missingStep = (what: string, why: string, next: string): Step => ({
  id: newId(),
  command: 'unsupported',
  args: { what, why, next },
});

/** The step as a recorder would have written it: each target is its fingerprint, and no longer what an agent called it. */
export function withFingerprints(step: Step, learned: readonly Learned[] = []): Step {
  const targets = learned.flatMap(({ argument, ...fingerprints }) => {
    const [, before] = targetsOf(step).find(([name]) => name === argument) ?? [];
    // A variable means another element each time.
    const varies = Object.values(before?.query ?? {}).some((part) => variablesIn(String(part)).length);
    return varies ? [] : [[argument, { name: targetName(fingerprints.fingerprint), ...fingerprints }] as const];
  });
  return { ...step, args: { ...step.args, ...Object.fromEntries(targets) } };
}

function lasting(step: Step): Step {
  if (!targetsOf(step).some(([, { query }]) => query?.ref)) return step;
  const why = 'Its element could not be fingerprinted, and a ref is valid only on its page.';
  return missingStep(describeStep(step), why, 'Leave this step out, or do it again with a selector or text.');
}

function relativeTo(baseUrl: string, step: Step): Step {
  const { url } = step.args;
  const folder = baseUrl.replace(/\/?$/, '/');
  // A path that the URL only has to contain would fit more than the whole of it did.
  const isWhole = namesPage(step.command) && step.args.match !== 'contains';
  if (!isWhole || typeof url !== 'string' || !`${url}/`.startsWith(folder)) return step;
  return { ...step, args: { ...step.args, url: `/${url.slice(folder.length)}` } };
}

const withMoreErrors = (step: Step, more: RecordedError[]): Step =>
  more.length ? { ...step, errors: withErrors(step.errors ?? [], more) } : step;

/** The steps of a session that passed, ready to become a flow. */
export class StepHistory {
  /** Each with the URL of the page that it began on, as a template. */
  readonly #entries: { step: Step; url: string }[] = [];
  /** Those that the app has had since the last step was added. */
  #errors: RecordedError[] = [];
  #dropped = 0;
  #start = 1;

  get #count(): number {
    return this.#dropped + this.#entries.length;
  }

  noteError(error: RecordedError): void {
    this.#errors = withErrors(this.#errors, [error]);
  }

  /** The errors so far belong to the last step, and not to the one that is about to run. */
  settleErrors(): void {
    const last = this.#entries.at(-1);
    if (last && this.#count >= this.#start) last.step = withMoreErrors(last.step, this.#errors.splice(0));
  }

  add(step: Step, url: string): void {
    this.#entries.push({ step: withMoreErrors(lasting(step), this.#errors.splice(0)), url });
    if (this.#entries.length < MAX_STEPS) return;
    this.#entries.shift();
    this.#dropped++;
  }

  /** Earlier steps can still be had by their numbers. */
  startAnew(): void {
    this.settleErrors();
    this.#start = this.#count + 1;
  }

  list(from = this.#start): { number: number; step: string }[] {
    return this.#entries
      .map(({ step }, index) => ({ number: this.#dropped + index + 1, step: describeStep(step) }))
      .filter(({ number }) => number >= from);
  }

  #steps({ from = this.#start, to = this.#count, skip = [] }: FlowRequest): Step[] {
    if (from <= this.#dropped) {
      const why = `Only the last ${MAX_STEPS - 1} are kept.`;
      throw usageError(`Step ${from} is too long ago.`, why, `Start from step ${this.#dropped + 1} or later.`);
    }
    const chosen = this.#entries.filter((_, index) => {
      const number = this.#dropped + index + 1;
      return number >= from && number <= to && !skip.includes(number);
    });
    if (!chosen.length)
      throw usageError(
        'There are no steps to save.',
        'Only actions and checks that passed count.',
        'See them with listSteps.',
      );
    const steps = chosen.map(({ step }) => step);
    const first = chosen.find(({ step }) => pageTrait(step) !== 'not-needed');
    if (!first || pageTrait(first.step) === 'opens') return steps;
    // The page was loaded by an earlier step, which has its errors and dialogs.
    const earlier = this.#entries.slice(0, this.#entries.indexOf(first)).map(({ step }) => step);
    const loadedBy = earlier.findLastIndex((step) => pageTrait(step) === 'opens');
    const errors = earlier.slice(Math.max(0, loadedBy)).flatMap(({ errors = [] }) => errors);
    const goto: Step = { id: newId(), command: 'goto', unwatched: 'dialogs', args: { url: first.url } };
    return steps.toSpliced(chosen.indexOf(first), 0, withMoreErrors(goto, errors));
  }

  /** `baseUrl` is what the flow's URLs are relative to. */
  flow(request: FlowRequest, setting: FlowSetting): { flow: Flow; baseUrl: string | undefined } {
    this.settleErrors();
    const absolute = this.#steps(request);
    const opened = absolute.map(({ command, args }) => (command === 'goto' ? String(args.url) : ''));
    const baseUrl = setting.baseUrl ?? opened.map((url) => /^https?:\/\/[^/?#$]+/.exec(url)?.[0]).find(Boolean);
    const steps = baseUrl ? absolute.map((step) => relativeTo(baseUrl, step)) : absolute;
    const used = [...new Set(steps.flatMap(namesInStep))];
    const saved = new Set(steps.flatMap(({ command, args }) => (command === 'assertVariable' ? [] : args.variable)));
    const given = used.filter((name) => !saved.has(name));
    const open = given.filter((name) => !setting.secrets.has(name) && Object.hasOwn(setting.variables, name));
    const flow = parseFlow({
      format: FLOW_FORMAT,
      id: newId(),
      name: request.name,
      ...(request.tags?.length && { tags: request.tags }),
      viewport: DEFAULT_VIEWPORT,
      start: setting.keepsStorage ? 'current' : 'fresh',
      errorsRecorded: true,
      ...(open.length && { variables: Object.fromEntries(open.map((name) => [name, setting.variables[name]])) }),
      secrets: given.filter((name) => setting.secrets.has(name)),
      steps,
    });
    return { flow, baseUrl };
  }
}

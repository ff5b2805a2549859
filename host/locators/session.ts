import type { FrameLocator, Locator, TestInfo } from '@playwright/test';
import type { Question, Seen } from '../../sdk/injected/locators/wire.js';
import type { Fingerprint } from '../../sdk/model/fingerprint.js';
import { messageOf } from '../../sdk/model/problem.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import { shownPath } from '../files.js';
import { ask } from './agent-link.js';
import { build, frameEntries, locatorOf, type Chain } from './chain.js';
import { codeOf } from './code.js';
import { conditionsOf, noConditions } from './conditions.js';
import { Findings } from './findings.js';
import { fileBeside, readTests, writeTest } from './fingerprint-file.js';
import { healChain } from './heal.js';
import { compare, Memory, type Use } from './memory.js';
import type { Purpose } from './purposes.js';
import type { Quietly } from './quiet-context.js';
import { writeRecord } from './run-record.js';
import { maskText, noteTyped } from './secrets.js';
import { see, seek, type Sought } from './seek.js';

/** How long Heal waits for an element on a busy page, where the call itself has no timeout. */
const PATIENCE_MS = 15_000;

export interface Request {
  chain: Chain;
  method: string;
  purpose: Purpose;
  /** The call's timeout. 0 is none. */
  timeout(): number;
  /** For an assertion or a wait, which changes nothing: whether it holds on this locator right now. */
  holdsOn?: ((locator: Locator) => Promise<boolean>) | undefined;
  typed?: unknown;
}

/** How to make one call of the test. */
export interface Plan {
  /** Set if the locator has healed. */
  healed?: Locator | undefined;
  /** The call has been made already, and has held. */
  isDone: boolean;
  /** The milliseconds that are gone of its timeout. */
  waited: number;
  succeeded(): Promise<void>;
  /** Gives what Heal has to add to the failure, if anything. */
  failed(): string | undefined;
}

export interface SessionOptions {
  info: TestInfo;
  settings: RunSettings;
  isStrict: boolean;
  actionTimeout: number;
  /** Runs Heal's own calls in an async context that keeps them out of the test's steps. */
  quietly: Quietly;
}

/** The files that this worker has called missing or damaged. Once is enough. */
const warnedOf = new Set<string>();

/** Healing for one test. */
export class Session {
  static current: Session | undefined;

  readonly quietly: Quietly;
  readonly options: SessionOptions;
  readonly #findings: Findings;
  readonly #file: string;
  readonly #title: string;
  /** Undefined for a damaged file, which is left for a person to mend. */
  #memory: Promise<Memory | undefined> | undefined;
  /** It is given once a locator is used. A spec of flows needs no file. */
  #fileWarning: string | undefined;

  constructor(options: SessionOptions) {
    const { info } = options;
    this.options = options;
    this.quietly = options.quietly;
    this.#findings = new Findings(info, options.isStrict);
    this.#file = fileBeside(info.file);
    this.#title = maskText(
      [...(info.project.name ? [`[${info.project.name}]`] : []), ...info.titlePath.slice(1)].join(' › '),
    );
  }

  async #load(): Promise<Memory | undefined> {
    try {
      const tests = await readTests(this.#file);
      if (!tests)
        this.#fileWarning = `There is no ${shownPath(this.#file)} yet, so nothing can heal. A test that passes writes it.`;
      return new Memory(tests?.get(this.#title));
    } catch (error) {
      this.#fileWarning = `${messageOf(error)} Until then nothing in this spec heals. Delete the file to learn anew.`;
      return undefined;
    }
  }

  /** Reads the file ahead, so that the test's first action does not wait for it. */
  start(): void {
    this.#memory ??= this.#load();
  }

  #question({ chain: { links }, purpose }: Request, { expected, others }: Use): Question {
    const { threshold, testIdAttributes } = this.options.settings;
    return {
      ...{ expected, others: others.map(({ fingerprint }) => fingerprint), threshold, testIdAttributes },
      conditions: conditionsOf(links.slice(frameEntries(links).at(-1))),
      intent: purpose.intent,
      ignoreText: !!purpose.reads,
    };
  }

  async #framesOf({ root, links }: Chain, question: Question): Promise<Fingerprint[]> {
    const asked = { ...question, expected: undefined, others: [], conditions: noConditions() };
    const owners = frameEntries(links).map((entry) => build<FrameLocator>(root, links.slice(0, entry)).owner());
    const frames = await Promise.all(owners.map(async (owner) => (await ask(owner, 'see', asked))?.now?.fingerprint));
    return frames.every((frame) => !!frame) ? frames : [];
  }

  /** Reports another element at once. Returns the function that learns, for when the call has succeeded. */
  async #consider(
    seen: Seen | undefined,
    chain: Chain,
    use: Use,
    question: Question,
    memory: Memory,
  ): Promise<(waited: number) => void> {
    const { same, now, learnedOne } = seen ?? {};
    const other = typeof same === 'number' && use.others[same];
    if (other) return () => memory.share(use, other, seen?.digest);
    if (!now) return () => undefined;
    const verdict = use.expected && compare(use.expected, now, learnedOne, question);
    if (verdict === 'same') return () => undefined;
    const isAccepted = /^(all|changed)$/.test(this.options.info.config.updateSnapshots);
    if (use.expected && verdict !== 'restyled' && !isAccepted) {
      this.#findings.otherElement(chain, use.expected.fingerprint, now.fingerprint, verdict === 'surely-other');
      return () => undefined;
    }
    const frames = await this.#framesOf(chain, question);
    return (waited) => memory.learn(use, now, frames, waited);
  }

  /** Finds the locator's element, or heals, before Playwright's own call. */
  plan(request: Request): Promise<Plan | undefined> {
    return this.quietly(async () => {
      const memory = await (this.#memory ??= this.#load());
      if (this.#fileWarning && !warnedOf.has(this.#file)) this.#findings.note('warning', this.#fileWarning);
      warnedOf.add(this.#file);
      return memory && this.#plan(request, memory);
    });
  }

  async #plan(request: Request, memory: Memory): Promise<Plan> {
    const { chain, purpose, holdsOn } = request;
    const { info, settings } = this.options;
    const startedAt = performance.now();
    const use = memory.begin(codeOf(chain.links), request.method);
    const [{ wanted }, question] = [use, this.#question(request, use)];
    const mayHeal = wanted && settings.healing !== 'off';
    // A check leaves the page as it is, so it can learn afterwards.
    const sought: Sought =
      holdsOn && !mayHeal
        ? { waited: 0 }
        : await seek({
            ...{ chain, question, timeout: () => request.timeout() },
            lateBy: wanted?.lateBy,
            patience: Math.min(PATIENCE_MS, info.timeout / 2 || Infinity),
            heal: mayHeal ? (isStuck) => healChain(chain, wanted, question, isStuck) : undefined,
            holdsOn: holdsOn && (({ calls }) => holdsOn(build(chain.root, calls))),
          });
    const { seen, waited, whyNot } = sought;
    const healed = sought.healed && build(chain.root, sought.healed.calls);
    if (purpose.types) {
      const isPrivate = healed ? await ask(healed, 'isPrivate') : seen?.count === 1 ? !!seen.isPrivate : undefined;
      noteTyped(request.typed, isPrivate ?? true);
    }

    let confirm: ((waited: number) => void) | undefined;
    if (sought.healed && wanted) confirm = this.#findings.healed(chain, sought.healed, wanted.fingerprint);
    else if (!holdsOn || seen?.same !== undefined) confirm = await this.#consider(seen, chain, use, question, memory);
    const learnAfterwards = async (): Promise<(waited: number) => void> =>
      this.#consider(await see(locatorOf(chain), question), chain, use, question, memory);
    return {
      ...{ healed, waited, isDone: !!sought.hasHeld },
      succeeded: async () => {
        const took = holdsOn ? performance.now() - startedAt : waited;
        (confirm ?? (await this.quietly(learnAfterwards)))(took);
        if (!healed) this.#findings.worked(chain);
      },
      failed: () => {
        use.cancel();
        return whyNot && this.#findings.note('not healed', `${codeOf(chain.links)} did not heal: ${whyNot}.`);
      },
    };
  }

  /** For a check of absence: the locator to make it on instead. For a count, it only notes that the test relies on it. */
  standIn(chain: Chain, purpose: 'absence' | 'count'): Locator | undefined {
    const calls = this.#findings.standIn(chain, purpose);
    return calls && build(chain.root, calls);
  }

  /** Throws if the test has passed and must not count. */
  async finish(): Promise<void> {
    const { info } = this.options;
    const memory = await this.#memory;
    if (!memory) return;
    const isGreen = info.status === 'passed' && info.expectedStatus === 'passed';
    if (isGreen) this.#findings.warnOfEmptyChecks();
    const objection = isGreen ? this.#findings.objection : undefined;
    const update = isGreen && !objection && memory.update;
    const record = this.#findings.record(isGreen && !objection);
    const name = `${info.testId}-${info.repeatEachIndex}-${info.retry}`;
    const writes = [
      writeRecord(info.project.outputDir, name, record),
      update && writeTest(this.#file, this.#title, update),
    ];
    for (const write of await Promise.allSettled(writes.filter((one) => !!one)))
      if (write.status === 'rejected')
        this.#findings.note('warning', `What this test has learned is not saved. ${messageOf(write.reason)}`);
    if (objection) throw objection;
  }
}

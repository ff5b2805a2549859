// What a run sets up before its first step: its secrets and one-time codes, the app's clock, and recorded traffic.
import { clockOf } from '../flow/clock.js';
import { dateError } from '../flow/fresh-values.js';
import { namesInStep, namesUsedBy } from '../flow/used-variables.js';
import { typedTexts } from '../flow/vary.js';
import type { Flow } from '../model/flow.js';
import { harOf, type Har } from '../model/har.js';
import { HealError, refusal, type Problem } from '../model/problem.js';
import type { Step } from '../model/step.js';
import { missingVariable } from '../model/variables.js';
import type { Stage } from '../stage/stage.js';
import { HarRecorder } from '../traffic/har-recorder.js';
import { RecordedServer, type RecordedTraffic, type ServerOptions } from '../traffic/recorded-server.js';
import { currentCode, generatorsIn } from './one-time-codes.js';
import type { RunState } from './run-step.js';

export interface ConditionOptions {
  /** Answers the app's calls in place of its server. */
  traffic?: RecordedTraffic | undefined;
  /** Is given the app's traffic after the run, with its secrets masked. */
  onTraffic?: ((har: Har) => void) | undefined;
  /** Why the flow cannot start. Its first step fails with this. */
  blocker?: Problem | undefined;
}

const lacking = (what: string, { name }: Stage): HealError =>
  refusal(
    'capability-missing',
    what,
    `The ${name} stage cannot do that.`,
    'Run the flow in the runner page, or with "heal run".',
  );

/** Returns what the user should know. */
async function setClock(flow: Flow, stage: Stage): Promise<string | undefined> {
  const wanted = clockOf(flow);
  if (!wanted) return undefined;
  if (!stage.shiftClock) throw lacking('This flow runs at its recorded date.', stage);
  const { timeZone, locale } = await stage.shiftClock(Date.parse(wanted.time) - Date.now());
  if (timeZone === wanted.timeZone && locale === wanted.locale) return undefined;
  return `The app has the recorded time, but in ${timeZone} and ${locale}. It was recorded in ${wanted.timeZone} and ${wanted.locale}.`;
}

async function serveFrom(server: RecordedServer, stage: Stage): Promise<void> {
  if (!stage.interceptor || !stage.mockSockets) throw lacking('This run is to use recorded traffic.', stage);
  await stage.interceptor.add(server.hook);
  await stage.mockSockets((url) => !server.isLive(url), server.serveSocket);
}

/** A mocked socket is no traffic that a stage sees, so the recorded server alone checks what goes through it. */
export const withoutSocketWrites = (flow: Flow): Flow => ({
  ...flow,
  steps: flow.steps.map(({ outcome, ...step }) => ({
    ...step,
    ...(outcome && {
      outcome: { ...outcome, writes: outcome.writes?.filter(({ request }) => !request.startsWith('WS ')) },
    }),
  })),
});

export class Conditions {
  isPrepared = false;
  #generators: ReturnType<typeof generatorsIn> = new Map();
  #server: RecordedServer | undefined;
  #recording: { har: HarRecorder; stop: (() => void) | undefined } | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly run: RunState,
    private readonly options: ConditionOptions & Pick<ServerOptions, 'fresh' | 'note'>,
  ) {}

  /** Throws what keeps the flow from starting. Finding out halfway would leave the app half changed. */
  async prepare(): Promise<void> {
    if (this.isPrepared) return;
    const {
      flow,
      run: { stage, variables, redactor, baseUrl },
      options: { blocker, traffic, onTraffic, fresh, note },
    } = this;
    if (blocker) throw new HealError(blocker);
    const isUnset = (name: string): boolean => !Object.hasOwn(variables, name);
    const [error] = [
      ...namesUsedBy(flow)
        .filter(isUnset)
        .flatMap((name) => dateError(name) ?? []),
      ...flow.secrets.filter(isUnset).map(missingVariable),
    ];
    if (error) throw error;
    this.#generators = generatorsIn(flow.secrets, variables);
    redactor.addTokens([...this.#generators].flatMap(([name, { secret }]) => [variables[name] ?? '', secret.base32]));
    const otherZone = await setClock(flow, stage);
    if (otherZone) note(otherZone);
    this.#server = traffic && new RecordedServer(traffic, { baseUrl, fresh, typed: typedTexts(flow), note });
    if (this.#server) await serveFrom(this.#server, stage);
    const har = onTraffic && new HarRecorder(redactor);
    this.#recording = har && { har, stop: stage.observer?.listen(har.note) };
    this.isPrepared = true;
  }

  /** Gives each one-time code that the step uses its current value. */
  async renewCodes(step: Step): Promise<void> {
    for (const [name, generator] of this.#generators) {
      if (!namesInStep(step).includes(name)) continue;
      const code = await currentCode(generator, this.run.stage);
      this.run.variables = { ...this.run.variables, [name]: code };
      await this.run.keepSecret(name, code);
    }
  }

  /** What the recorded traffic had no answer for, since the last time. */
  takeProblem(): Problem | undefined {
    const problem = this.#server?.problem;
    if (this.#server) this.#server.problem = undefined;
    return problem;
  }

  async end(): Promise<void> {
    if (!this.#recording) return;
    const { har, stop } = this.#recording;
    stop?.();
    await har.idle();
    const entries = [...har.entries].sort(([a], [b]) => a - b).map(([, entry]) => entry);
    this.options.onTraffic?.(harOf(entries, new URL(this.run.baseUrl).origin));
  }
}

// What a run sets up before its first step: the app's clock, and recorded traffic in place of its server.
import { clockOf } from '../flow/clock.js';
import type { Flow } from '../model/flow.js';
import { refusal, type HealError } from '../model/problem.js';
import type { Stage } from '../stage/stage.js';
import type { RecordedServer } from '../traffic/recorded-server.js';

const lacking = (what: string, { name }: Stage): HealError =>
  refusal(
    'capability-missing',
    what,
    `The ${name} stage cannot do that.`,
    'Run the flow in the runner page, or with "heal run".',
  );

/** Returns what the user should know. */
export async function setClock(flow: Flow, stage: Stage): Promise<string | undefined> {
  const wanted = clockOf(flow);
  if (!wanted) return undefined;
  if (!stage.shiftClock) throw lacking('This flow runs at its recorded date.', stage);
  const { timeZone, locale } = await stage.shiftClock(Date.parse(wanted.time) - Date.now());
  if (timeZone === wanted.timeZone && locale === wanted.locale) return undefined;
  return `The app has the recorded time, but in ${timeZone} and ${locale}. It was recorded in ${wanted.timeZone} and ${wanted.locale}.`;
}

export async function serveFrom(server: RecordedServer, stage: Stage): Promise<void> {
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

import { pickTarget } from '../../recorder-ui/picker.js';
import { NOTHING_RECORDED, recordMore, recordOnStage } from '../../recorder-ui/stage-recording.js';
import { expandComponents, isSetIn } from '../../sdk/flow/expand-components.js';
import { newId } from '../../sdk/util/id.js';
import { firstFailure } from '../../sdk/model/run-verdict.js';
import { runSettingsOf } from '../../sdk/model/preferences.js';
import { HealError, problemOf, usageError } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { Step } from '../../sdk/model/step.js';
import type { Target } from '../../sdk/model/target.js';
import type { Variables } from '../../sdk/model/variables.js';
import { replayInBrowser } from '../../sdk/run/replay.js';
import { rememberSecrets } from '../../sdk/run/secret-vault.js';
import type { FrameStage } from '../../sdk/frame-stage/frame-stage.js';
import type { OpenFlow } from '../../sdk/store/flows.js';
import { prepare } from './flow-actions.js';
import { flowRoute } from './router.js';
import { firstRowOf, jobFor, neededJobs } from './run-setup.js';
import { withSession } from './sessions.js';
import type { Workbench } from './workbench.js';

/** A place between two steps, by the ids that steps have in the expanded flow. */
export type Moment = { before: string } | { after: string };

const RECORDING = { kind: 'task', title: 'Recording', hint: 'Use the app, then press Finish.' } as const;

const testIds = (app: Workbench): readonly string[] | undefined => runSettingsOf(app.preferences).testIdAttributes;

export async function recordNewFlow(app: Workbench, url: string, name: string, traffic: boolean): Promise<void> {
  const { slot } = app;
  await app.ready;
  const onOpened = (kind: string): void => {
    if (kind === 'window')
      void slot.show({ ...RECORDING, hint: 'The app refuses a frame, so it has a window of its own.' });
  };
  const flow = await slot.hold(RECORDING, async () => {
    await slot.close();
    app.rescue.hold();
    return recordOnStage({
      container: slot.container,
      url,
      testIdAttributes: testIds(app),
      onOpened,
      onEmpty: () => app.notices.say(NOTHING_RECORDED),
      traffic,
      ...(name && { name }),
    });
  });
  if (flow) app.router.go(flowRoute(flow.id));
}

/** How many steps stand before the moment. */
function positionOf(steps: readonly Step[], moment: Moment): number {
  const wanted = 'before' in moment ? moment.before : moment.after;
  const fits = ({ id }: Step): boolean => id === wanted || id.startsWith(`${wanted}/`);
  return 'before' in moment ? Math.max(0, steps.findIndex(fits)) : steps.findLastIndex(fits) + 1;
}

function notReached(run: Run): HealError {
  const { problem, description } = firstFailure(run) ?? {};
  return problem
    ? new HealError({ ...problem, what: `An earlier step failed: ${description}. ${problem.what}` })
    : usageError('The flow did not reach that step.', 'A condition skipped it.', 'Change the condition for now.');
}

/** Replays the flow as far as the moment, and hands over the app with the secrets that it may now show. Undefined if the user cancels. */
async function atMoment<T>(
  app: Workbench,
  opened: OpenFlow,
  moment: Moment,
  task: (
    stage: FrameStage,
    values: { secrets: Variables; variables: Variables },
    cancel: AbortController,
  ) => Promise<T | undefined>,
): Promise<T | undefined> {
  const { slot } = app;
  const position = positionOf(expandComponents(opened.flow).steps, moment);
  if (!position) {
    throw usageError(
      'The app is not open at this point.',
      'No step comes before it.',
      'First add a step that opens a page.',
    );
  }
  if (!(await prepare(app, [opened], app.environment))) return undefined;
  const job = jobFor(opened.flow, app.environment);
  const { baseUrl } = job;
  const own = firstRowOf(job);
  const secrets = Object.fromEntries(Object.entries(own.variables).filter(([name]) => own.flow.secrets.includes(name)));
  const flow = expandComponents(own.flow, isSetIn(own.flow, own.variables));
  const { steps } = flow;
  const needed = await neededJobs(job);
  let reached: Variables = {};
  const [stopper, arrival] = [new AbortController(), new AbortController()];
  const hint = 'Replaying the steps before it…';
  return slot.hold({ kind: 'task', title: 'Getting there', hint, cancel: () => stopper.abort() }, async () => {
    await slot.close();
    app.rescue.hold();
    let result: T | undefined;
    let failure: unknown;
    // The task needs the app while it still has the replay's storage.
    const beforeRestore = async (stage: FrameStage, run: Run): Promise<void> => {
      if (stopper.signal.aborted) return;
      try {
        if (!arrival.signal.aborted) throw notReached(run);
        result = await task(stage, { secrets, variables: reached }, stopper);
      } catch (error) {
        failure = error;
      }
    };
    const common = {
      container: slot.container,
      baseUrl,
      settings: runSettingsOf(app.preferences),
      mode: app.runner.modeFor(flow.id),
      signal: stopper.signal,
    };
    const { stage } = await withSession(own, needed, common, (session) =>
      replayInBrowser(
        // Cutting the later steps off would break an open branch or loop, so the run is stopped at a step put in for that.
        { ...flow, steps: steps.toSpliced(position, 0, { id: newId(), command: 'wait', args: { seconds: 0 } }) },
        {
          ...common,
          ...session,
          variables: own.variables,
          signal: AbortSignal.any([stopper.signal, arrival.signal]),
          beforeStep: async (index, now) => {
            reached = now;
            if (index === position) arrival.abort();
          },
          beforeRestore,
        },
      ),
    );
    await stage.close();
    if (failure) throw new HealError(problemOf(failure));
    return result;
  });
}

/** `variables` are those that the replay had by then. */
export function pickElement(
  app: Workbench,
  opened: OpenFlow,
  moment: Moment,
): Promise<{ target: Target; variables: Variables } | undefined> {
  return atMoment(app, opened, moment, async (stage, { secrets, variables }, stopper) => {
    const hint = 'Click it in the app. The app does not see the click.';
    await app.slot.show({ kind: 'task', title: 'Pick the element', hint, cancel: () => stopper.abort() });
    const target = await pickTarget(stage.window, stopper.signal, testIds(app), secrets);
    return target && { target, variables };
  });
}

/** `secrets` names those that were typed anew. */
export function recordSteps(
  app: Workbench,
  opened: OpenFlow,
  moment: Moment,
): Promise<{ steps: Step[]; secrets: string[] } | undefined> {
  return atMoment(app, opened, moment, async (stage, { secrets: secretValues }) => {
    await app.slot.show(RECORDING);
    const known = Object.keys(secretValues);
    const recorded = await recordMore(stage, { secrets: known, secretValues, testIdAttributes: testIds(app) });
    if (!recorded) return undefined;
    // An environment's secrets must not become the flow's own.
    const isNew = (name: string): boolean => !known.includes(name);
    rememberSecrets(
      opened.flow.id,
      Object.fromEntries(Object.entries(recorded.values).filter(([name]) => isNew(name))),
    );
    return { steps: recorded.steps, secrets: recorded.secrets.filter(isNew) };
  });
}

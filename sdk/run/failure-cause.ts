// A step often fails because of what happened before it. This compares the page with the recording, and says that first.
import { targetsOf } from '../commands/catalogue.js';
import { excerpt } from '../commands/descriptions.js';
import type { Activity } from '../model/activity.js';
import type { PageEvent } from '../model/run.js';
import type { Problem, ProblemCode } from '../model/problem.js';
import { isSameError, recordedErrorOf } from '../model/recorded-error.js';
import { requestFailed } from '../model/step-events.js';
import type { Step } from '../model/step.js';
import { absoluteUrl, matchesPattern, routeOf, withoutBaseFolder } from '../model/url.js';
import type { Stage } from '../stage/stage.js';
import { isSameSite } from '../util/site.js';

export interface FailureContext {
  stage: Stage;
  baseUrl: string;
  recentEvents: readonly PageEvent[];
  lastInput?: Step;
  eventsBefore?: readonly PageEvent[];
}

type Cause = Pick<Problem, 'what' | 'next'>;

const SYMPTOMS: readonly ProblemCode[] = ['target-missing', 'target-not-actionable', 'no-effect', 'assertion-failed'];
const FIX_DATA = "Correct the flow's data, or the app. If the app changed on purpose, record the step again.";

function otherPage(step: Step, { url }: Activity, { stage, baseUrl, lastInput }: FailureContext): Cause | undefined {
  const [target] = targetsOf(step).map(([, one]) => one);
  const recorded = !target?.frames && target?.fingerprint?.navigation?.page;
  if (!recorded || !url.startsWith('http') || step === lastInput) return undefined;
  if ([url, withoutBaseFolder(url, baseUrl)].some((now) => matchesPattern(now, recorded))) return undefined;
  const opened = lastInput?.command === 'goto' && routeOf(absoluteUrl(String(lastInput.args.url), baseUrl));
  if (!opened)
    return {
      what: `The app is at ${routeOf(url)}, and this step was recorded at ${recorded}.`,
      next: 'See where the step before led. If the app changed on purpose, record from there again.',
    };
  if (opened === routeOf(url)) return undefined;
  return {
    what: `${opened} redirected to ${routeOf(url)}, and this step was recorded at ${recorded}.`,
    next: stage.capabilities.has('http-only-cookies')
      ? 'If the flow needs a session, sign in as its first steps, or pass --storage-state. If it signs in itself, start without one.'
      : 'This browser may be signed in where the recording was not, or the reverse: no script can reset an HttpOnly session. Sign out or in by hand, or use `heal run`, which starts clean.',
  };
}

function refusedRequest({ recentEvents, eventsBefore = [], lastInput, baseUrl }: FailureContext): string | undefined {
  const known = lastInput?.errors ?? [];
  const failed = [...eventsBefore, ...recentEvents].findLast((event) => {
    if (event.type !== 'request' || !requestFailed(event) || event.failure === 'aborted') return false;
    const error = recordedErrorOf(event, (text) => text);
    const isKnown = !!error && known.some((recorded) => isSameError(recorded, error));
    // A read that is refused is often normal, as a 401 is before signing in.
    return !isKnown && isSameSite(event.url, baseUrl) && (event.method !== 'GET' || event.resource === 'document');
  });
  if (failed?.type !== 'request') return undefined;
  return `${failed.method} ${new URL(failed.url).pathname} ${failed.status ? `was answered with ${failed.status}` : 'got no answer'}.`;
}

async function refusal(
  { messages }: Activity,
  isIgnored: boolean,
  context: FailureContext,
): Promise<Cause | undefined> {
  const request = refusedRequest(context);
  // After a step that worked, a toast says so. After one that did not, any may say why.
  const told = messages.findLast(({ isError }) => isError) ?? (isIgnored || request ? messages.at(-1) : undefined);
  const fields = await context.stage.call('invalidFields');
  const sentences = [
    told && `The app said ${excerpt(told.text)}.`,
    ...fields.map(({ name, isEmpty }) => `${name} ${isEmpty ? 'is required and empty' : 'is marked as invalid'}.`),
    request,
  ].filter(Boolean);
  return sentences.length ? { what: sentences.join(' '), next: FIX_DATA } : undefined;
}

export async function withCause(problem: Problem, step: Step, context: FailureContext): Promise<Problem> {
  if (!SYMPTOMS.includes(problem.code)) return problem;
  try {
    const limitation = await context.stage.limitation?.();
    if (limitation) return limitation;
    const activity = await context.stage.activity();
    const [refused, moved] = [
      await refusal(activity, problem.code === 'no-effect', context),
      otherPage(step, activity, context),
    ];
    const cause = context.lastInput?.command === 'goto' ? (moved ?? refused) : (refused ?? moved);
    return cause ? { ...problem, ...cause, why: `${problem.what} ${problem.why}` } : problem;
  } catch {
    // The page has gone, and the problem stands as it is.
    return problem;
  }
}

import type { CommandContext } from '../commands/command.js';
import { HealError, type Problem } from '../model/problem.js';
import type { PageEvent } from '../model/run.js';
import type { Dialog, Step } from '../model/step.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import type { Stage } from '../stage/stage.js';

function noNavigation(): Problem {
  return {
    code: 'no-effect',
    what: 'The app stayed on the same page.',
    why: 'When this step was recorded, it led to another page.',
    next: 'Try the step by hand. If the app should stay now, record the step again.',
  };
}

function noChange(stage: Stage): Problem {
  const simulated = !stage.capabilities.has('real-input');
  return {
    code: 'no-effect',
    what: 'The app did not react.',
    why: `When this step was recorded, the page changed.${simulated ? ' The control may be broken, or may accept only real input (isTrusted).' : ''}`,
    next: simulated ? `If it works by hand: ${USE_REAL_INPUT}` : 'Try the control by hand.',
  };
}

const dialogMismatch = (what: string, why: string): Problem => ({
  code: 'dialog-mismatch',
  what,
  why,
  next: 'If the app changed on purpose, record this step again.',
});

function unexpectedDialog({ type, message }: Dialog, recorded: Dialog | undefined): Problem {
  const what = `The app ${type === 'alert' ? 'said' : 'asked'} "${message}".`;
  const before = recorded
    ? `When the step was recorded, the ${recorded.type} was "${recorded.message}"`
    : `It did not ${type === 'alert' ? 'say' : 'ask'} that when the step was recorded`;
  return dialogMismatch(what, `${before}${type === 'alert' ? '' : ', so the question was dismissed'}.`);
}

/** What the app did during the step that makes a pass untrue, if anything. */
export function surpriseIn(events: readonly PageEvent[], dialogs: readonly Dialog[] = []): Problem | undefined {
  let answered = 0;
  for (const event of events) {
    if (event.type === 'blocked') return event.problem;
    if (event.type !== 'dialog') continue;
    if (!event.expected) return unexpectedDialog(event.dialog, dialogs[answered]);
    answered++;
  }
  return undefined;
}

export function refuseSurprises(events: readonly PageEvent[], dialogs: readonly Dialog[]): void {
  const problem = surpriseIn(events, dialogs);
  if (problem) throw new HealError(problem);
}

export interface EffectCheck {
  effect: Step['effect'];
  dialogs: readonly Dialog[];
  navigationsBefore: number;
  /** What the app has done since the step began. It grows while we wait. */
  events: readonly PageEvent[];
}

/** Waits until the app has answered the step as it did in the recording. */
export function awaitEffects(
  { effect, dialogs, navigationsBefore, events }: EffectCheck,
  { stage, until }: CommandContext,
): Promise<void> {
  return until<undefined>(async () => {
    refuseSurprises(events, dialogs);
    const lacking = dialogs[events.filter((event) => event.type === 'dialog' && event.expected).length];
    if (lacking) {
      return {
        notYet: dialogMismatch(
          lacking.type === 'beforeunload'
            ? 'The app did not ask before leaving the page.'
            : `The ${lacking.type} "${lacking.message}" did not appear.`,
          'It did when the step was recorded.',
        ),
      };
    }
    const activity = effect && (await stage.activity());
    const navigated = activity && activity.navigations > navigationsBefore;
    if (effect === 'navigates' && !navigated) return { notYet: noNavigation() };
    if (effect === 'changes-page' && !navigated && !activity?.reacted) return { notYet: noChange(stage) };
    return { done: undefined };
  });
}

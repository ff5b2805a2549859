import { COVERED_BY } from '../flow/interruptions.js';
import type { Problem } from '../model/problem.js';
import type { Query } from '../model/query.js';
import type { Match, Refusal } from '../model/resolution.js';
import type { Target } from '../model/target.js';
import type { Aim } from '../injected/aim.js';
import { inForeignFrame } from '../observe/blocked.js';

function unanswered(name: string, query: Query, { status, candidates }: Refusal): Problem {
  const labels = candidates.map(({ label }) => label).join('; ');
  if (status === 'ambiguous') {
    const next = 'Use a ref from a snapshot, or add index, above, below, leftOf or rightOf.';
    return { code: 'target-ambiguous', what: `Could not tell which is ${name}.`, why: `These match: ${labels}.`, next };
  }
  const next = 'Take a new snapshot, and use a ref from it.';
  if (query.ref) {
    const why = 'Its element has gone or changed, and no other matches closely enough.';
    return { code: 'target-stale', what: `The ref ${query.ref} is stale.`, why, next };
  }
  const why = labels
    ? `No element has exactly that text. These contain it: ${labels}.`
    : 'Nothing on the page matches.';
  return { code: 'target-missing', what: `Could not find ${name}.`, why, next };
}

export function notFound(
  { name, fingerprint, locators, query }: Target,
  refusal: Refusal & { inForeignFrame?: true },
  healing: boolean,
): Problem {
  const nearest = refusal.candidates.slice(0, 3);
  if (refusal.inForeignFrame) return inForeignFrame(name);
  if (query && !fingerprint) return unanswered(name, query, refusal);
  if (refusal.status === 'ambiguous') {
    return {
      code: 'target-ambiguous',
      what: `Could not tell which element is ${name}.`,
      why: `These match about equally: ${nearest.map(({ label }) => label).join('; ')}.`,
      next: 'Pick one in the step editor, or give it a data-testid.',
    };
  }
  if (!fingerprint) {
    const [first = [], ...others] = locators ?? [];
    const rest = others.length ? ', and no other locator of the step identifies it' : '';
    return {
      code: 'target-missing',
      what: `Could not find ${name}.`,
      why: nearest[0]
        ? `An element matches ${[first].flat().join(' ')}, but ${nearest[0].whyNot}.`
        : `Nothing matches ${[first].flat().join(' ')}${rest}.`,
      next: 'Correct the locator, or pick the element in the step editor. A step heals only once it has passed.',
    };
  }
  const rivals = nearest.map(({ label, whyNot }) => `${label} (${whyNot})`).join('; ');
  return {
    code: 'target-missing',
    what: `Could not find ${name}.`,
    why: healing
      ? `No element matches closely enough.${rivals && ` The nearest: ${rivals}.`}`
      : 'It is not on the page as it was recorded, and this step does not heal.',
    next: refusal.offer
      ? 'If its text should not have changed, the app has a bug. If it changed on purpose, approve the new text.'
      : 'If it should be there, the app has a bug. If it changed on purpose, pick the element again in the step editor.',
  };
}

export const healForbidden = ({ name }: Target, { confidence }: Match): Problem => ({
  code: 'heal-forbidden',
  what: `${name} has changed.`,
  why: `It could be healed, with a confidence of ${Math.floor(confidence * 100)}%, but this run is strict.`,
  next: 'Run the flow without strict mode, and approve the heal.',
});

const OBSTACLES = {
  detached: 'The app keeps replacing it.',
  hidden: 'It is on the page, but not visible.',
  disabled: 'It is disabled.',
  moving: 'It does not stop moving.',
  'off-screen': 'It lies outside the page, where scrolling does not reach.',
};

export const isAbsent = ({ code, why }: Problem): boolean => code === 'target-missing' || why === OBSTACLES.hidden;

export const notActionable = ({ name }: Target, aim: Exclude<Aim, { state: 'ready' }>): Problem => ({
  code: 'target-not-actionable',
  what: `Could not point at ${name}.`,
  why: aim.state === 'covered' ? `${COVERED_BY} ${aim.by}.` : OBSTACLES[aim.state],
  next: 'If it fails by hand too, the app has a bug. Otherwise add an earlier step that reveals the element, such as closing a banner.',
});

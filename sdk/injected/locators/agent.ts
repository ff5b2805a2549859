import { composedClosest, composedContains, eventElement } from '../../dom/composed.js';
import { controlOf, fieldOf } from '../../dom/fields.js';
import { knownPrivate } from '../../dom/known-private.js';
import { isVisible } from '../../dom/visibility.js';
import { fingerprint } from '../../fingerprint/fingerprint.js';
import { Reader } from '../../fingerprint/reader.js';
import { findTarget } from '../../locate/find.js';
import type { Lookup } from '../../locate/lookup.js';
import type { Activity } from '../../model/activity.js';
import type { Fingerprint } from '../../model/fingerprint.js';
import type { Refusal } from '../../model/resolution.js';
import { pressable, reaches } from '../aim.js';
import { pageStateFunctions } from '../page-state.js';
import { measure, unmetCondition } from './conditions.js';
import { digestOf } from './digest.js';
import { isStuck, operable } from './operable.js';
import { watchWork } from './page-work.js';
import { suggest } from './suggestions.js';
import { GLANCE_EVENT, type Healing, type Question, type Seen, type Sighting } from './wire.js';

function look(page: Document, learned: Fingerprint, question: Question, heal: boolean): Lookup<Element> {
  const { ignoreText, threshold, testIdAttributes } = question;
  return findTarget(page, { name: '', fingerprint: learned }, { heal, ignoreText, threshold, testIdAttributes });
}

function isAsLearned(element: Element, learned: Fingerprint, question: Question): boolean {
  const found = look(element.ownerDocument, learned, question, false);
  return 'element' in found && found.element === element;
}

const areOne = (a: Element, b: Element): boolean =>
  composedContains(a, b) || composedContains(b, a) || controlOf(a) === controlOf(b) || reaches(a, b) || reaches(b, a);

const isPrivate = (element: Element): boolean => !!knownPrivate.kindOf(fieldOf(element));

function refusalText({ status, candidates }: Refusal): string {
  if (status === 'ambiguous') return `these match about equally: ${candidates.map(({ label }) => label).join('; ')}`;
  const nearest = candidates.map(({ label, whyNot }) => `${label} (${whyNot})`).join('; ');
  return `no element matches closely enough${nearest && `. The nearest: ${nearest}`}`;
}

/** Locators pass over what is hidden, so such an element may be just about to show, with nothing wrong. */
function isOutOfReach(element: Element, learned: Fingerprint): boolean {
  const target = pressable(element);
  const isBehindDialog = !!composedClosest(target.parentElement ?? target, '[inert], body > [aria-hidden=true]');
  return isBehindDialog || (!!learned.looks?.box && !isVisible(target));
}

/** The page side of healing a Playwright test. Each method gets the elements that some locator matches. */
export class LocatorAgent {
  readonly #held: WeakRef<Element>[] = [];
  readonly #activity = watchWork({
    document: (inner, signal) =>
      inner.addEventListener(GLANCE_EVENT, (event) => this.#glance(event as CustomEvent<string>), {
        capture: true,
        signal,
      }),
    mutations: (records) => knownPrivate.noticeMutations(records),
  });

  #glance(event: CustomEvent<string>): void {
    event.stopImmediatePropagation();
    const [element, [intent, ...digests]] = [eventElement(event), event.detail.split(',')];
    // The host has to hear of a field for a secret.
    if (element && digests.includes(digestOf(element)) && !(intent === 'type' && isPrivate(element)))
      event.preventDefault();
  }

  activity(): Activity {
    return this.#activity();
  }

  showsProgress(): boolean {
    return pageStateFunctions.showsProgress(window);
  }

  isPrivate(elements: Element[]): boolean {
    return elements.some(isPrivate);
  }

  /** Whether the locator's element is one that it has learned, and if not, what it is. */
  see(elements: Element[], question: Question): Seen {
    const [element] = elements;
    if (!element || elements.length > 1) return { count: elements.length };
    const { expected, others = [], conditions, testIdAttributes } = question;
    const seen = { count: 1, isPrivate: isPrivate(element), digest: digestOf(element) };
    if (expected && isAsLearned(element, expected.fingerprint, question)) return { ...seen, same: 'expected' };
    const same = others.findIndex((other) => isAsLearned(element, other, question));
    if (same >= 0) return { ...seen, same };
    const now = {
      fingerprint: fingerprint(element, { testIdAttributes }),
      digests: [seen.digest],
      ...measure(element, conditions),
    };
    if (!expected) return { ...seen, now };
    const found = look(element.ownerDocument, expected.fingerprint, question, true);
    const learnedOne = 'element' in found ? (areOne(found.element, element) ? 'here' : 'elsewhere') : 'nowhere';
    return { ...seen, now, learnedOne, isStuck: learnedOne !== 'nowhere' && isStuck(element, question.intent) };
  }

  /** Looks for the learned element in the page of `root`. */
  heal([root]: Element[], question: Question & { expected: Sighting }): Healing {
    if (!root) return { whyNot: 'its frame is not there' };
    const { expected, conditions, intent, ignoreText, testIdAttributes } = question;
    const found = look(root.ownerDocument, expected.fingerprint, question, true);
    if (!('element' in found)) return { whyNot: refusalText(found) };
    if (isOutOfReach(found.element, expected.fingerprint)) return { whyNot: 'its element is there, but hidden' };
    const unmet = unmetCondition(found.element, conditions, expected, intent === 'check');
    if (unmet) return { whyNot: `an element fits, but ${unmet}` };

    const element = operable(found.element, intent);
    const now = fingerprint(element, { testIdAttributes });
    const reader = new Reader(root.ownerDocument, { testIdAttributes }, true);
    const rowWords = conditions.words.filter((_, index) => (expected.reach?.[index] ?? 0) > 0);
    return {
      held: this.#held.push(new WeakRef(element)) - 1,
      confidence: found.confidence,
      evidence: found.evidence,
      fingerprint: found.now?.fingerprint ?? now,
      ...suggest(element, { reader, fingerprint: now, ignoreText, rowWords }),
    };
  }

  /** How the elements stand to one that is held. */
  relate(elements: Element[], held: number): { count: number; isIt: boolean; holdsIt: boolean } {
    const element = this.#held[held]?.deref();
    return {
      count: elements.length,
      isIt: elements.length === 1 && elements[0] === element,
      holdsIt: !!element && elements.some((one) => composedContains(one, element)),
    };
  }
}

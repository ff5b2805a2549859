import type { Fingerprint } from '../model/fingerprint.js';
import type { StepResult } from '../model/run.js';

/** A page without its scripts, styles and images. A string is a text node. */
export interface Outline {
  tag: string;
  attributes: Record<string, string>;
  children: (Outline | string)[];
}

export interface HealingMiss {
  command: string;
  fingerprint: Fingerprint;
  result: StepResult;
  page?: Outline;
}

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Their values come from the app's code and not from its data. */
const STRUCTURAL_FIELDS = new Set(['tag', 'kind', 'role', 'classes', 'path']);
const STRUCTURAL_ATTRIBUTES = new Set(['role', 'type', 'class']);
const SELECTOR_WORDS =
  'nth of type child not has is where text contains normalize space ancestor following preceding sibling self and or';
const PRIVATE = new Set(['value', 'src', 'srcset', 'srcdoc', 'style', 'content', 'd']);

/** Gives each word a stand-in, the same one each time, so that what matched before still matches. */
function standIns(): (word: string) => string {
  const given = new Map<string, string>();
  return (word) => {
    const key = word.toLowerCase();
    const standIn = given.get(key) ?? `${/^\d+$/.test(word) ? '' : 'w'}${given.size + 1}`;
    given.set(key, standIn);
    return standIn;
  };
}

/** A file for reporting that healing went wrong. It keeps tags, roles and classes, and none of the page's words. */
export function healingMissToJson({ command, fingerprint, result, page }: HealingMiss): string {
  const standIn = standIns();
  const vocabulary = new Set(SELECTOR_WORDS.split(' '));
  const learn = (text: string): string => {
    for (const word of text.match(WORD) ?? []) vocabulary.add(word);
    return text;
  };
  const text = (some: string): string => some.replace(WORD, standIn);
  const attributes = (all: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(all)
        .filter(([name]) => !PRIVATE.has(name))
        .map(([name, value]) => [learn(name), STRUCTURAL_ATTRIBUTES.has(name) ? learn(value) : text(value)]),
    );
  const outline = (node: Outline | string): Outline | string =>
    typeof node === 'string'
      ? text(node)
      : { tag: learn(node.tag), attributes: attributes(node.attributes), children: node.children.map(outline) };

  // What stands in quotes is the page's text, even where a class has the same name.
  const selector = (some: string): string =>
    some.replace(/"(?:[^"\\]|\\.)*"|'[^']*'|[\p{L}\p{M}\p{N}]+/gu, (part) =>
      vocabulary.has(part) || /^\d{1,2}$/.test(part) ? part : text(part),
    );
  const scrub = (value: unknown, key = ''): unknown => {
    if (typeof value === 'string') return STRUCTURAL_FIELDS.has(key) ? learn(value) : text(value);
    if (Array.isArray(value)) return value.map((item) => scrub(item, key));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, scrub(item, name)]));
  };
  const element = ({ selectors, attributes: own = {}, ...rest }: Fingerprint): object => ({
    ...(scrub(rest) as object),
    attributes: attributes(own),
    selectors: selectors.map(({ kind, value }) => ({ kind, value: selector(value) })),
  });

  const scrubbedPage = page && outline(page);
  const report = {
    healingMiss: 1,
    command,
    status: result.status,
    problem: result.problem?.code,
    recorded: element(fingerprint),
    healedTo: result.heals?.map(({ after, tier, confidence }) => ({ tier, confidence, element: element(after) })),
    candidates: result.candidates?.map(({ label, confidence }) => ({ label: text(label), confidence })),
    page: scrubbedPage,
  };
  return `${JSON.stringify(report, null, 1)}\n`;
}

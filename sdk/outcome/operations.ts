// What a write does, by the words of its endpoint. Those are English in nearly all apps, whatever their pages speak.
import type { Write } from '../model/outcome.js';
import { nameWords } from './values.js';

/** Which write a call is. */
export type Endpoint = Pick<Write, 'request' | 'operation'>;

export const stemOf = (word: string): string => word.replace(/(?<=...)(ed|es|e|s)$/, '').replace(/(.)\1$/, '$1');

const stems = (words: string): string[] => words.split(' ').map(stemOf);

const ADDING = stems('create add new insert');
/** Words that come and go as an API is restyled. */
const NEUTRAL = new Set([
  ...ADDING,
  ...stems('update edit save set put patch post change submit upsert api rest graphql rpc trpc json php ws socket'),
]);

/** Each group is one thing that a write can do besides saving. Its first word names it. */
const VERBS = new Map(
  [
    'delete remove destroy trash discard purge',
    'archive',
    'restore',
    'approve accept',
    'reject decline deny denied',
    'cancel abort void',
    'charge pay capture',
    'refund',
    'publish',
    'enable activate',
    'disable deactivate suspend',
    'lock ban',
    'close resolve complete finish',
    'reopen',
    'start resume',
    'stop pause',
    'duplicate clone copy',
    'increase increment',
    'decrease decrement',
    'subscribe follow',
    'reset clear',
    'withdraw',
    'deposit',
    'grant',
    'revoke',
    'assign',
  ].flatMap((group) => stems(group).map((word, _, [name = '']) => [word, name] as const)),
);

const verbOf = (stem: string): string | undefined =>
  VERBS.get(stem) ?? (stem.startsWith('un') && VERBS.has(stem.slice(2)) ? stem : undefined);

export const verbsIn = (text: string): string[] => nameWords(text).flatMap((word) => verbOf(stemOf(word)) ?? []);

const textOf = ({ request, operation = '' }: Endpoint): string => `${request} ${operation}`;

export const endpointText = (endpoint: Endpoint): string => textOf(endpoint).trim();

/** The words that say what it is about, with one name for all synonyms. */
export const topicsIn = (text: string): string[] =>
  nameWords(text)
    .map(stemOf)
    .filter((stem) => !NEUTRAL.has(stem) && !/^v?\d+$/.test(stem))
    .map((stem) => verbOf(stem) ?? stem);

export const topicsOf = (endpoint: Endpoint): string[] => topicsIn(textOf(endpoint));

/** The last words of its path or its operation, which tell it from its neighbours. */
export function ownTopicsOf({ request, operation = '' }: Endpoint): string[] {
  const parts = [...request.split('/').slice(1), operation].map(topicsIn);
  return parts.findLast((topics) => topics.length) ?? [];
}

/** Whether its endpoint names an action, such as deleting or paying. Telemetry and polling never do. */
export const namesAction = (endpoint: Endpoint): boolean => verbsIn(textOf(endpoint)).length > 0;

export const deletes = (endpoint: Endpoint): boolean => verbsIn(textOf(endpoint)).includes(stemOf('delete'));

/** Whether `now` plainly does something else than `recorded`. */
export function doesOtherwise(recorded: Endpoint, now: Endpoint): boolean {
  const [before, after] = [verbsIn(textOf(recorded)), verbsIn(textOf(now))];
  if (after.some((verb) => !before.includes(verb))) return before.length > 0 || deletes(now);
  return before.length > 0 && !after.length && nameWords(textOf(now)).some((word) => ADDING.includes(stemOf(word)));
}

/** Whether `now` is plainly the same operation, at most with another prefix, method or word order. */
export function doesTheSame(recorded: Endpoint, now: Endpoint): boolean {
  const covers = (one: Endpoint, other: Endpoint): boolean =>
    [...ownTopicsOf(one), ...verbsIn(textOf(one))].every((topic) => topicsOf(other).includes(topic));
  return covers(recorded, now) && covers(now, recorded) && !doesOtherwise(recorded, now);
}

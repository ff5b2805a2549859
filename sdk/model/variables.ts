import { HealError } from './problem.js';

export type Variables = Readonly<Record<string, string>>;

type Piece = string | { name: string };

/** Before a brace, each pair of dollar signs stands for one, and one that is left over opens a variable. */
const OPENING = /(?<!\$)(\$+)\{(?:([^${}\s][^${}]*)\})?/;

/** Makes text safe to store in a step: `$${` stands for a literal `${`. */
export const literal = (text: string): string => text.replace(/(?<!\$)\$+(?=\{)/g, '$&$&');

export const placeholder = (name: string): string => `\${${name}}`;

/** A script's value, as it stands in text. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

function withTextsJoined(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') joined[joined.length - 1] = last + piece;
    else if (piece !== '') joined.push(piece);
  }
  return joined;
}

/** A template's literal texts and its variables, in order. */
export function piecesOf(template: string): Piece[] {
  const [first = '', ...rest]: (string | undefined)[] = template.split(OPENING);
  const pieces: Piece[] = [first];
  for (let at = 0; at < rest.length; at += 3) {
    const [dollars = '', name, after = ''] = rest.slice(at, at + 3);
    const pairs = '$'.repeat(dollars.length / 2);
    if (dollars.length % 2) pieces.push(pairs, name === undefined ? '${' : { name }, after);
    else pieces.push(`${pairs}{${name === undefined ? '' : `${name}}`}`, after);
  }
  return withTextsJoined(pieces);
}

/** The reverse of `piecesOf`. Merely joining `$` and `${price}` would give an escape. */
export const templateOf = (pieces: readonly Piece[]): string =>
  withTextsJoined(pieces)
    .map((piece, index, all) => {
      if (typeof piece !== 'string') return placeholder(piece.name);
      return index < all.length - 1 ? literal(`${piece}{`).slice(0, -1) : literal(piece);
    })
    .join('');

export const variablesIn = (template: string): string[] =>
  piecesOf(template).flatMap((piece) => (typeof piece === 'string' ? [] : piece.name));

const valueIn = (variables: Variables, name: string): string | undefined =>
  Object.hasOwn(variables, name) ? variables[name] : undefined;

export const expand = (template: string, variables: Variables): string =>
  piecesOf(template)
    .map((piece) => {
      if (typeof piece === 'string') return piece;
      const value = valueIn(variables, piece.name);
      if (value === undefined) throw missingVariable(piece.name);
      return value;
    })
    .join('');

/** Puts templates in the place of some variables. The result is still a template. */
export const substitute = (template: string, templates: Variables): string =>
  templateOf(
    piecesOf(template).flatMap((piece) => {
      const inner = typeof piece === 'string' ? undefined : valueIn(templates, piece.name);
      return inner === undefined ? piece : piecesOf(inner);
    }),
  );

export function missingVariable(name: string): HealError {
  return new HealError({
    code: 'variable-missing',
    what: `The variable "${name}" has no value.`,
    why: 'The flow uses it, but neither the run nor an earlier step gave it one. Secrets are never stored.',
    next: `Give it a value when you start the run, or write $\${${name}} if you mean the text itself.`,
  });
}

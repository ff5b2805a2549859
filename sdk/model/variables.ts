import { HealError } from './problem.js';

export type Variables = Readonly<Record<string, string>>;

const PLACEHOLDER = /\$\$\{|\$\{([^${}\s][^${}]*)\}/g;

/** Makes text safe to store in a step: `$${` stands for a literal `${`. */
export const literal = (text: string): string => text.replaceAll('${', () => '$${');

export const placeholder = (name: string): string => `\${${name}}`;

/** A script's value, as it stands in text. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export const variablesIn = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].flatMap((match) => match[1] ?? []);

/** A template's literal texts and its variables, in order. */
export function piecesOf(template: string): (string | { name: string })[] {
  const pieces: ReturnType<typeof piecesOf> = [];
  const parts: (string | undefined)[] = template.split(PLACEHOLDER);
  for (const [index, part] of parts.entries()) {
    const last = pieces.at(-1);
    if (index % 2 && part !== undefined) pieces.push({ name: part });
    else if (typeof last === 'string') pieces[pieces.length - 1] = last + (part ?? '${');
    else if (part !== '') pieces.push(part ?? '${');
  }
  return pieces;
}

export function expand(template: string, variables: Variables): string {
  return template.replace(PLACEHOLDER, (_, name?: string) => {
    if (name === undefined) return '${';
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined) throw missingVariable(name);
    return value;
  });
}

/** Puts templates in the place of some variables. The result is still a template. */
export const substitute = (template: string, templates: Variables): string =>
  template.replace(PLACEHOLDER, (whole, name?: string) =>
    name !== undefined && Object.hasOwn(templates, name) ? (templates[name] ?? whole) : whole,
  );

export function missingVariable(name: string): HealError {
  return new HealError({
    code: 'variable-missing',
    what: `The variable "${name}" has no value.`,
    why: 'The flow uses it, but neither the run nor an earlier step gave it one. Secrets are never stored.',
    next: `Give it a value when you start the run, or write $\${${name}} if you mean the text itself.`,
  });
}

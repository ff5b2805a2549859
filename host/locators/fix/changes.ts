// From a rewrite of a chain to changes of text.
import { MASK } from '../../../sdk/secrets/redactor.js';
import { wholePattern } from '../../../sdk/util/escape-pattern.js';
import { codeOf, quoted, type Writer } from '../code.js';
import type { Edit } from '../rewrites.js';
import type { RecordedLink, Site } from '../run-record.js';
import { variablesOf, type Variable } from './arguments.js';
import { callAt, type MethodCall, type SourceFile } from './source-file.js';

export interface Change {
  source: SourceFile;
  line: number;
  start: number;
  end: number;
  code: string;
}

export interface Context {
  /** A file, or why it cannot be rewritten. */
  sourceOf(path: string): SourceFile | string;
  /** Why the call that is written there has to stay, for the sake of another use. */
  whyKept(site: Site): string | undefined;
}

const CHANGED = 'The file has changed since the run.';

/** Writes a text with the expressions that gave parts of it, and notes which those are. */
function writerFor(variables: readonly Variable[], quote: string, used: Set<Variable>): Writer {
  const textOf = ({ value }: Variable): string =>
    typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  const known = variables.filter(textOf).sort((a, b) => textOf(b).length - textOf(a).length);
  const any = new RegExp(`(${known.map((one) => wholePattern(textOf(one))).join('|')})`);
  return (text) => {
    const pieces = known.length ? text.split(any) : [text];
    if (pieces.length === 1) return quoted(text, quote);
    const codes = pieces.map((piece, index) => {
      const variable = index % 2 ? known.find((one) => textOf(one) === piece) : undefined;
      if (!variable)
        return JSON.stringify(piece)
          .slice(1, -1)
          .replace(/\\(.)|`|\$(?=\{)/g, (all, sign?: string) => (sign === '"' ? '"' : sign ? all : `\\${all}`));
      for (const one of known) if (one.code === variable.code) used.add(one);
      return `\${${variable.code}}`;
    });
    const whole = known.find(({ value }) => value === text);
    return whole ? whole.code : `\`${codes.join('')}\``;
  };
}

/** As `this.save` is, in a class with `save = '#save'`. It has the same value in each use, so nothing is lost with it. */
function isConstant({ code, value }: Variable, { constants }: SourceFile): boolean {
  const [text, ...others] = constants.get(/^(?:[\w$]+\.)*([\w$]+)$/.exec(code)?.[1] ?? '') ?? [];
  return text !== undefined && text === value && !others.length;
}

/** The change, or why there can be none. */
export function changeFor(
  { from, to, calls }: Edit,
  allLinks: readonly RecordedLink[],
  context: Context,
): Change | string {
  const links = allLinks.slice(from, to + 1);
  const [first] = links;
  if (!first?.site) return 'It is not known where the locator is written.';
  const source = context.sourceOf(first.site.file);
  if (typeof source === 'string') return source;

  const nodes: MethodCall[] = [];
  const variables: Variable[] = [];
  for (const { site, method, shortcut, args } of links) {
    const node = site?.file === source.path ? callAt(source, site, shortcut ?? method) : undefined;
    if (!site || (nodes.length && node?.callee.object !== nodes.at(-1)))
      return 'Its parts are written in several places.';
    const own = node && variablesOf(source.text, shortcut ? node.arguments.slice(0, 1) : node.arguments, args);
    if (!node || !own) return CHANGED;
    const whyKept = context.whyKept(site);
    if (whyKept) return whyKept;
    nodes.push(node);
    variables.push(...own);
  }

  const used = new Set<Variable>();
  const descriptions = nodes.filter((_, index) => links[index]?.method === 'describe');
  const kept = descriptions
    .map(({ callee, end }) => `.${source.text.slice(callee.property.start ?? 0, end ?? 0)}`)
    .join('');
  const code = codeOf(calls, writerFor(variables, source.quote, used)) + kept;
  const lost = variables.find((one) => !used.has(one) && !kept.includes(one.code) && !isConstant(one, source));
  if (lost) return `It is built from ${lost.code}, which the new locator has no place for.`;
  if (code.includes(MASK)) return 'The new locator would hold a secret.';

  const [head, tail] = [nodes[0] as MethodCall, nodes.at(-1) as MethodCall];
  const start = head.callee.property.start ?? 0;
  // The action's other arguments stay.
  const end = first.shortcut ? (head.arguments[1]?.start ?? (head.end ?? 0) - 1) : (tail.end ?? 0);
  if (source.comments.some((at) => at > start && at < end)) return 'A comment stands inside it.';
  return { source, line: first.site.line, start, end, code: first.shortcut ? `${code}.${first.shortcut}(` : code };
}

// A test's or a page object's source, and the calls in it.
import { parse, type ParserPlugin } from '@babel/parser';
import type { CallExpression, Identifier, MemberExpression, Node } from '@babel/types';
import { invalidFile } from '../../../sdk/model/json-file.js';
import { messageOf } from '../../../sdk/model/problem.js';
import { readBytes, shownPath } from '../../files.js';
import type { Site } from '../run-record.js';

export type MethodCall = CallExpression & { callee: MemberExpression & { property: Identifier } };

export interface SourceFile {
  path: string;
  text: string;
  calls: MethodCall[];
  /** The names that the file gives a text, each with all its texts. */
  constants: Map<string, string[]>;
  /** Where each comment starts. */
  comments: number[];
  /** The quote that most of its strings have. */
  quote: string;
}

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

function* nodesIn(node: Node): Generator<Node> {
  yield node;
  for (const child of Object.values(node).flat()) if (isNode(child)) yield* nodesIn(child);
}

function isMethodCall(node: Node): node is MethodCall {
  const { type, callee } = node as Node & { callee?: Partial<MemberExpression> };
  return /^(Optional)?CallExpression$/.test(type) && !callee?.computed && callee?.property?.type === 'Identifier';
}

function constantsIn(nodes: readonly Node[]): Map<string, string[]> {
  const constants = new Map<string, string[]>();
  for (const node of nodes) {
    const isProperty = node.type === 'ClassProperty' || node.type === 'ObjectProperty';
    const [name, value] =
      node.type === 'VariableDeclarator' ? [node.id, node.init] : isProperty ? [node.key, node.value] : [];
    if (name?.type === 'Identifier' && value?.type === 'StringLiteral')
      constants.set(name.name, [...(constants.get(name.name) ?? []), value.value]);
  }
  return constants;
}

function pluginsFor(path: string): ParserPlugin[] {
  // In a .ts file, `<T>value` is a cast.
  const language: ParserPlugin[] = /\.[cm]?ts$/.test(path)
    ? ['typescript']
    : path.endsWith('.tsx')
      ? ['typescript', 'jsx']
      : ['jsx'];
  return [...language, 'decorators', 'decoratorAutoAccessors', 'explicitResourceManagement', 'deprecatedImportAssert'];
}

/** Throws a `HealError` for a file that could not be written back as it is, or that does not parse. */
export async function readSource(path: string): Promise<SourceFile> {
  const bytes = await readBytes(path);
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const { program, comments } = parse(text, {
      sourceType: 'unambiguous',
      plugins: pluginsFor(path),
      errorRecovery: true,
      attachComment: false,
    });
    const nodes = [...nodesIn(program)];
    const quotes = nodes.flatMap(({ type, start }) => (type === 'StringLiteral' ? text.charAt(start ?? 0) : []));
    const quote = quotes.filter((one) => one === '"').length > quotes.length / 2 ? '"' : "'";
    return {
      path,
      text,
      quote,
      constants: constantsIn(nodes),
      calls: nodes.filter(isMethodCall),
      comments: (comments ?? []).map(({ start }) => start ?? 0),
    };
  } catch (error) {
    throw invalidFile(
      shownPath(path),
      `${messageOf(error).replace(/\.$/, '')}.`,
      'It must be JavaScript or TypeScript, in UTF-8.',
    );
  }
}

/** A stack names the place of the method's name, which a source map may have moved a little. */
export function callAt({ calls }: SourceFile, { line, column }: Site, method: string): MethodCall | undefined {
  const onLine = calls.filter(
    ({ callee: { property } }) => property.name === method && property.loc?.start.line === line,
  );
  const isExact = ({ callee: { property } }: MethodCall): boolean => property.loc?.start.column === column - 1;
  return onLine.length === 1 ? onLine[0] : onLine.find(isExact);
}

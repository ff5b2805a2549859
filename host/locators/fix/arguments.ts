// Compares a call's arguments, as they are written, with the values that they had in the run.
import type { Node, TemplateLiteral } from '@babel/types';
import { escapePattern } from '../../../sdk/util/escape-pattern.js';
import { MASK } from '../../../sdk/secrets/redactor.js';

/** An expression in the arguments, and the value that it had. A value that is not known cannot be carried over. */
export interface Variable {
  code: string;
  value: unknown;
}

const codeIn = (text: string, { start, end }: Node): string => text.slice(start ?? 0, end ?? 0);

function inTemplate(text: string, { quasis, expressions }: TemplateLiteral, value: unknown): Variable[] | undefined {
  const pattern = quasis.map((piece) => escapePattern(piece.value.cooked ?? '')).join('(.*?)');
  const values = new RegExp(`^${pattern}$`, 's').exec(String(value));
  return values
    ? expressions.map((node, index) => ({ code: codeIn(text, node), value: values[index + 1] }))
    : undefined;
}

function inEach(text: string, pairs: [Node, unknown][]): Variable[] | undefined {
  const all = pairs.map(([node, value]) => variablesIn(text, node, value));
  return all.every((some) => !!some) ? all.flat() : undefined;
}

function variablesIn(text: string, node: Node, value: unknown): Variable[] | undefined {
  switch (node.type) {
    case 'StringLiteral':
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value === value || String(value).includes(MASK) ? [] : undefined;
    case 'RegExpLiteral':
    case 'UnaryExpression':
      return node.type === 'RegExpLiteral' || node.argument.type === 'NumericLiteral'
        ? []
        : [{ code: codeIn(text, node), value }];
    case 'TemplateLiteral':
      return inTemplate(text, node, value);
    case 'ObjectExpression':
      return inEach(
        text,
        node.properties.map((one) =>
          one.type === 'ObjectProperty' && one.key.type === 'Identifier' && !one.computed
            ? [one.value, (value as Record<string, unknown> | undefined)?.[one.key.name]]
            : [one, undefined],
        ),
      );
    default:
      return [{ code: codeIn(text, node), value }];
  }
}

/** Undefined if the source no longer says what the run saw. */
export const variablesOf = (text: string, nodes: readonly Node[], values: readonly unknown[]): Variable[] | undefined =>
  inEach(
    text,
    nodes.map((node, index) => [node, values[index]]),
  );

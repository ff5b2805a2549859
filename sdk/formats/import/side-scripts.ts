// Selenium IDE's scripts in Heal's terms.
import jsTokens, { type Token } from 'js-tokens';
import { literal } from '../../model/variables.js';
import { NotConvertible } from './conversion.js';

/** `user.names[0]` is a path into the variable `user`. */
export const PATH = /^[a-z_]\w*(?:\.\w+|\[\d+\])+$/i;

export const reference = (name: string): string =>
  PATH.test(name) || /^[a-z_]\w*$/i.test(name)
    ? `vars.${name.replace(/\.(\d+)/g, '[$1]')}`
    : `vars[${JSON.stringify(name)}]`;

/** Stands for a variable while the script is split into tokens, since it reads as one identifier. */
const VARIABLE = /\$heal(\d+)\$/g;

/** The IDE makes a line break of `\n`. Inside a text or a regular expression, the escape means the same. */
const withBreaks = (script: string): string =>
  Array.from(jsTokens(script), ({ type, value }) => {
    if (type === 'SingleLineComment') return value.replace(/\\[nr]/g, '\n');
    return type === 'Invalid' && value === '\\' ? '\0' : value;
  })
    .join('')
    .replace(/\0([nr])?/g, (_, letter?: string) => (letter ? '\n' : '\\'));

function withVariables(token: Token, names: readonly string[]): string {
  const each = (text: string, write: (name: string) => string): string =>
    text.replace(VARIABLE, (_, index: string) => write(names[Number(index)] ?? ''));
  const asWritten = (name: string): string => `\${${name}}`;
  const { type, value } = token;
  if (type === 'StringLiteral') return each(value, (name) => `${value[0]} + ${reference(name)} + ${value[0]}`);
  // In backticks it may be one of the script's own names.
  if (type.includes('Template'))
    return each(value, (name) => asWritten(/^\w+$/.test(name) ? `${reference(name)} ?? ${name}` : name));
  if (type.endsWith('Comment')) return each(value, asWritten);
  return each(value, (name) => {
    if (type === 'RegularExpressionLiteral')
      throw new NotConvertible('A variable cannot stand in a regular expression.');
    return reference(name);
  });
}

/** As the IDE reads it, where `\\` is one backslash. Variables reach a script as values, never as code. */
export function scriptOf(script: string): string {
  const names: string[] = [];
  const marked = script
    .replaceAll('\\\\', '\\')
    .replace(/\$\{([^${}]+)\}/g, (_, name: string) => `$heal${names.push(name) - 1}$`);
  return literal(Array.from(jsTokens(withBreaks(marked)), (token) => withVariables(token, names)).join(''));
}

import { html, type TemplateResult } from 'lit';
import * as z from 'zod/mini';
import type { CommandDefinition } from '../../sdk/commands/command.js';
import { messageOf } from '../../sdk/model/problem.js';
import { formError, pairsToText, textIn, textToPairs } from '../ui/form-values.js';
import { inWords } from '../ui/format.js';
import { field, options } from '../ui/parts.js';

type Kind = 'target' | 'text' | 'number' | 'flag' | 'choice' | 'lines' | 'pairs' | 'json';

/** One argument of a command, as a form needs to know it. */
export interface Argument {
  name: string;
  kind: Kind;
  help?: string;
  optional: boolean;
  fallback: unknown;
  choices: string[];
}

function kindOf(schema: z.core.$ZodType): Kind {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'object' && 'fingerprint' in def.shape) return 'target';
  if (def.type === 'array' && kindOf(def.element) === 'text') return 'lines';
  if (def.type === 'record' && kindOf(def.valueType) === 'text') return 'pairs';
  const simple: Partial<Record<string, Kind>> = { string: 'text', number: 'number', boolean: 'flag', enum: 'choice' };
  return simple[def.type] ?? 'json';
}

/** Read from the command's schema, so a new command needs no form of its own. */
export function argumentsOf({ input }: CommandDefinition): Argument[] {
  return Object.entries(input.shape as Record<string, z.core.$ZodTypes>).map(([name, outer]) => {
    let schema = outer;
    let help = z.globalRegistry.get(schema)?.description;
    while ('innerType' in schema._zod.def) {
      schema = schema._zod.def.innerType as z.core.$ZodTypes;
      help ??= z.globalRegistry.get(schema)?.description;
    }
    const absent = z.safeParse(outer, undefined);
    const { def } = schema._zod;
    const choices = def.type === 'enum' ? Object.values(def.entries).map(String) : [];
    if (choices.length && z.safeParse(outer, null).success) choices.push('null');
    return { name, kind: kindOf(schema), help, optional: absent.success, fallback: absent.data as unknown, choices };
  });
}

function asText({ kind }: Argument, value: unknown): string {
  if (value === undefined) return '';
  if (kind === 'lines') return (value as string[]).join('\n');
  if (kind === 'pairs') return pairsToText(value as Record<string, string>);
  return typeof value === 'string' && kind !== 'json' ? value : JSON.stringify(value);
}

const fieldName = ({ name }: Argument): string => `argument:${name}`;

export function argumentField(argument: Argument, given: unknown): TemplateResult {
  const { kind, help, optional, fallback, choices } = argument;
  const [name, label, value] = [fieldName(argument), inWords(argument.name), given === undefined ? fallback : given];
  const text = asText(argument, value);
  if (kind === 'flag') {
    return html`<div class="field">
      <label class="row"><input type="checkbox" name=${name} ?checked=${!!value} />${label}</label>
      <span class="help">${help}</span>
    </div>`;
  }
  if (kind === 'choice') {
    const all = [...(optional && fallback === undefined ? [''] : []), ...choices];
    return field(
      label,
      html`<select name=${name}>
        ${options(
          all.map((one) => [one, one || 'default']),
          text,
        )}
      </select>`,
      help,
    );
  }
  if (kind === 'number')
    return field(
      label,
      html`<input name=${name} type="number" step="any" ?required=${!optional} value=${text} />`,
      help,
    );
  if (kind === 'text' && argument.name !== 'script' && !/[\r\n]/.test(text) && text.length < 120)
    return field(label, html`<input name=${name} autocomplete="off" value=${text} />`, help);
  const form = { lines: 'One a line.', pairs: 'One "name = value" a line.', json: 'As JSON.' }[kind as string];
  const rows = Math.min(12, Math.max(kind === 'text' ? 3 : 1, text.split('\n').length));
  return field(
    label,
    html`<textarea name=${name} rows=${rows} spellcheck="false" .value=${text}></textarea>`,
    [help, form].filter(Boolean).join(' '),
  );
}

/** What the form holds for the argument. A field that was not touched keeps its value exactly. */
export function argumentValue(argument: Argument, form: FormData, given: unknown): unknown {
  const { kind, optional, fallback } = argument;
  if (kind === 'flag') {
    const on = form.has(fieldName(argument));
    return !on && optional && fallback === undefined && given !== false ? undefined : on;
  }
  const text = textIn(form, fieldName(argument)).replace(/\r\n/g, '\n');
  if (given !== undefined && text === asText(argument, given).replace(/\r\n?/g, '\n')) return given;
  if (!text && optional) return undefined;
  if (kind === 'number') return Number(text);
  if (kind === 'lines') return text.split('\n').filter(Boolean);
  if (kind === 'pairs') return textToPairs(text);
  if (kind === 'choice' && text === 'null') return null;
  if (kind !== 'json') return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw formError(`"${inWords(argument.name)}" is not valid JSON.`, messageOf(error));
  }
}

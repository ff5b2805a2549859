// What each step gave the app, and where a call holds it.
import { isTyping, ownId, type Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import type { Call } from './calls.js';
import { lastWordOf, leafOf, type Field } from './fields.js';
import { stemOf } from './operations.js';
import type { ControlQuery, ListView } from './page-view.js';
import { namesId, type Records } from './records.js';
import { hashOf, matcherFor, nameWords, numberForm, numbersIn, plainWords, type Form } from './values.js';

/** What was read from the page just before a step acted. Its texts are hashes. */
export interface Reading {
  /** The app's own values for what was chosen or pressed, such as an option's. */
  codes?: string[] | undefined;
  list?: ListView | undefined;
  /** The control held the step's value already, so an app may see nothing to save. */
  unchanged?: boolean | undefined;
  /** The numbers on the page. They are not kept beyond the step. */
  numbers?: number[] | undefined;
}

export interface Input extends Reading {
  /** Without the ids of the components that it runs in, since a step keeps its outcome as it moves into one. */
  step: string;
  kind: 'typed' | 'chosen' | 'ticked' | 'pressed';
  /** The name of its target. */
  control: string;
  /** The stems of the words that name its control. */
  names: string[];
  /** What was typed or chosen, or what the pressed control says. */
  texts: string[];
  checked: boolean;
  /** The text by which its row is known. */
  rowKey: string | undefined;
  /** Its fingerprint names that row. Otherwise the key is the pressed text, which is one only in a list or a table. */
  isInRow: boolean;
  secret: boolean;
}

export interface Templates {
  /** Fills in variables. A secret that is no longer known gives an empty text. */
  expand: (template: string) => string;
  isSecret: (template: string) => boolean;
}

export function inputOf(step: Step, { expand, isSecret }: Templates): Input {
  const { target, text, becomes, value, option, options, files, checked } = step.args;
  const { name: control = '', fingerprint, replace = {}, menu } = isTarget(target) ? target : {};
  const { name, text: own, role = '', attributes = {}, context } = fingerprint ?? {};
  const now = (recorded: string): string =>
    Object.entries(replace).reduce((all, [from, to]) => all.split(from).join(expand(to)), recorded);
  const label = now(name ?? own ?? context?.caption ?? '');
  const given = [
    isTyping(step) ? [text ?? value, becomes] : [],
    options ?? option,
    (files as { name: string }[] | undefined)?.map((file) => file.name),
    step.dialogs?.map((dialog) => dialog.text),
  ]
    .flat()
    .filter((template) => typeof template === 'string');
  const isOption = /option|radio/.test(role + (attributes.type ?? '')) || (!!menu && !role.startsWith('menuitem'));
  const isList = !!(options ?? option);
  const kind =
    isList || isOption ? 'chosen' : given.length ? 'typed' : step.command === 'setChecked' ? 'ticked' : 'pressed';
  const names = nameWords([kind === 'chosen' && !isList ? menu : label, attributes.name, attributes.id].join(' '));
  const isNamedByText =
    kind === 'pressed' && /click/i.test(step.command) && /^(press|plain)$/.test(fingerprint?.kind ?? '');
  const rowKey = now(context?.row ?? '') || (isNamedByText ? label : '');
  return {
    step: ownId(step.id),
    kind,
    control: control.replace(/^'([^']*)'$/, '$1') || 'The step',
    names: names.filter((word) => word.length > 2).map(stemOf),
    texts: given.length ? given.map(expand) : [label],
    checked: checked !== false,
    rowKey: plainWords(rowKey) ? rowKey : undefined,
    isInRow: !!context?.row,
    secret: given.some(isSecret),
  };
}

export const controlQueryOf = ({ kind, texts, secret, checked, rowKey, isInRow }: Input): ControlQuery => ({
  texts: secret ? [] : texts,
  checked: kind === 'ticked' ? checked : undefined,
  rowKey,
  isInRow,
});

export const namesAmount = (name: string): boolean =>
  /^(amount|total|price|sum|cost|fee|cents|quantity|qty|delta|percent|rating|points)$/.test(lastWordOf(name));

export const isNamedAfter = ({ name }: Field, input: Input): boolean =>
  nameWords(leafOf(name)).some((word) => input.names.includes(stemOf(word)));

export const isFlag = ({ value }: Field): boolean => /^(true|false|on|off|yes|no|1|0)$/i.test(value);

export interface Hit {
  field: Field;
  form: Form;
}

function formsOf(input: Input): (field: Field) => Form | undefined {
  const isCode = ({ value }: Field): boolean => !!input.codes?.length && !!value && input.codes.includes(hashOf(value));
  if (input.kind === 'ticked') {
    return (field) =>
      (isFlag(field) ? /^(true|on|yes|1)$/i.test(field.value) === input.checked : input.checked && isCode(field))
        ? 'same'
        : undefined;
  }
  const matchers = input.texts.map(matcherFor);
  if (input.kind === 'typed') return (field) => matchers.map((match) => match(field)).sort(byStrength)[0];
  const amounts = input.texts.flatMap(numbersIn).flatMap((number) => [number, -number]);
  const isPrice = input.texts.some((text) => /\p{Sc}/u.test(text));
  return (field) => {
    if (isCode(field) || matchers.some((match) => /same|words/.test(match(field) ?? ''))) return 'same';
    return namesAmount(field.name) || (isPrice && !namesId(field.name)) ? numberForm(amounts, field.value) : undefined;
  };
}

const STRENGTHS = ['same', 'cents', 'words', 'part'];

export const byStrength = (one: Form | undefined, other: Form | undefined): number =>
  STRENGTHS.indexOf(one ?? '') - STRENGTHS.indexOf(other ?? '');

/** The fields that hold the input's value. */
export function hitsIn({ fields }: Call, input: Input): Hit[] {
  const formIn = formsOf(input);
  return fields.flatMap((field) => {
    const form = formIn(field);
    return form ? { field, form } : [];
  });
}

const idFields = ({ fields }: Call): Field[] =>
  fields.filter(
    ({ name, value }) => value && (namesId(name) || (/^(?=.*\d)[\w-]{8,}$|^\d+$/.test(value) && !namesAmount(name))),
  );

/** The fields that name the record in the input's row, and those that name another of its list. */
export function recordsIn(call: Call, { rowKey, list }: Input, records: Records): { own: Field[]; others: Field[] } {
  const found = { own: [] as Field[], others: [] as Field[] };
  const ids = rowKey && list ? [...list.ids, ...records.idsOf(rowKey)] : [];
  for (const field of rowKey && ids.length ? idFields(call) : []) {
    const id = hashOf(field.value);
    if (ids.includes(id)) found.own.push(field);
    else if (list?.otherIds.includes(id) || records.isPeer(rowKey ?? '', id)) found.others.push(field);
  }
  return found;
}

// What a step that passed becomes in a saved flow.
import { commandNamed, targetsOf } from '../commands/catalogue.js';
import type { CommandDefinition } from '../commands/command.js';
import { namesPage } from '../flow/secret-origins.js';
import type { Files } from '../model/files.js';
import { mapStrings } from '../secrets/redactor.js';
import { storableFile } from '../secrets/secret-files.js';
import { asksForSecret, isSecretName } from '../secrets/secret-names.js';
import { secretKindOf } from '../secrets/secret-values.js';
import type { Dialog, Step } from '../model/step.js';
import { isTarget } from '../model/target.js';
import { maskUrls, replaceUrlSecrets } from '../secrets/url-masking.js';
import { literal } from '../model/variables.js';
import { isCharacter, splitChord } from '../model/keys.js';
import type { Stage } from '../stage/stage.js';
import type { Activity } from '../model/activity.js';
import { missingStep } from './step-history.js';
import type { SessionVariables } from './session-variables.js';
import { isRecord, type Args } from './args.js';

/** A read without a kind only tells the agent something. */
export const isKept = ({ access, kind, agent }: CommandDefinition): boolean =>
  !agent?.saved && (access !== 'read' || !!kind);

/** A read that was given extra time shows that the app is slow there, so a replay has to wait too. */
export function waitFor({ id, command, args: { target }, timeout = 0 }: Step, usualTimeout: number): Step | undefined {
  const waits = commandNamed(command)?.agent?.saved === 'as-wait' && isTarget(target) && !target.query?.ref;
  return waits && timeout > usualTimeout ? { id, command: 'assertPresent', timeout, args: { target } } : undefined;
}

/** Agents name files by their whole path. */
export function withPortablePaths(step: Step, files: Files): Step {
  const paths = ['paths', 'filename'].filter((key) => step.args[key] !== undefined);
  const changed = paths.map(
    (key) => [key, mapStrings(step.args[key], (path) => files.portable?.(path) ?? path)] as const,
  );
  return { ...step, args: { ...step.args, ...Object.fromEntries(changed) } };
}

export function dialogsOf(answered: readonly Dialog[], variables: SessionVariables): Pick<Step, 'dialogs'> {
  const dialogs = answered.map(({ message, text, ...rest }): Dialog => {
    const said = text && variables.quoted(text);
    const kept = said && (asksForSecret(message) || secretKindOf(said)) ? variables.keep('secret', said) : said;
    const question = maskUrls(variables.redactor.pageText(variables.quoted(message)));
    return { ...rest, message: question, ...(kept !== undefined && { text: kept }) };
  });
  return dialogs.length ? { dialogs } : {};
}

export const urlWithoutCredentials = (url: string, variables: SessionVariables): string =>
  variables.redactor.pageText(replaceUrlSecrets(url, (value, name) => variables.withhold(name, value)));

/** A flow's file goes into git, so a session cookie or a token that the agent has set becomes a secret variable. */
function withoutCredentials({ command, args }: Step, variables: SessionVariables): Args {
  const hidden = (name: string, value: unknown, isSecret = isSecretName(name)): unknown =>
    typeof value === 'string' && (isSecret || secretKindOf(value)) ? variables.withhold(name, value) : value;
  const headers = (all: unknown): unknown =>
    isRecord(all) ? Object.fromEntries(Object.entries(all).map(([name, value]) => [name, hidden(name, value)])) : all;
  const name = String(args.name ?? args.key);
  if (namesPage(command)) return { ...args, url: urlWithoutCredentials(String(args.url), variables) };
  switch (command) {
    case 'setCookie':
      return { ...args, value: hidden(name, args.value, !!args.httpOnly || /sess/i.test(name) || isSecretName(name)) };
    case 'setStorage':
      return { ...args, value: hidden(name, args.value) };
    case 'upload': {
      const keep = (kind: string, content: string): string => variables.keep(kind, literal(content));
      const files = (args.files as { name: string; base64?: string; text?: string }[]).map(({ base64, ...file }) => {
        if (base64 !== undefined) return storableFile({ ...file, base64 }, keep);
        return { ...file, text: hidden('file', file.text) };
      });
      return { ...args, files };
    }
    case 'route':
      return { ...args, headers: headers(args.headers), requestHeaders: headers(args.requestHeaders) };
    default:
      return args;
  }
}

async function spellsSecret({ command, args }: Step, stage: Stage): Promise<boolean> {
  if (command !== 'press') return false;
  const { key, modifiers } = splitChord(String(args.key));
  const types = isCharacter(key) && modifiers.every((modifier) => modifier === 'Shift');
  return types && !!(await stage.call('focusedSecretKind').catch(() => undefined));
}

/** What the app did in answer, which a replay must see too. */
async function effectOf(step: Step, before: Activity | undefined, stage: Stage): Promise<Pick<Step, 'effect'>> {
  if (!before || !commandNamed(step.command)?.agent?.savesEffect) return {};
  const after = await stage.activity().catch(() => undefined);
  if (after && after.navigations > before.navigations) return { effect: 'navigates' };
  // A click into a field, or on plain text, need not change anything.
  const pressesControl = step.command === 'click' && targetsOf(step)[0]?.[1].fingerprint?.kind === 'press';
  return after?.reacted && pressesControl && !step.dialogs ? { effect: 'changes-page' } : {};
}

/** What shows itself to be a secret only in its field: a one-time code, or the choice in a private list. */
async function withoutEntry(step: Step, stage: Stage, variables: SessionVariables): Promise<Step> {
  const { command, args } = step;
  const mayBeCode = /^(fill|type)$/.test(command) && /^[\d -]{4,10}$/.test(String(args.text));
  const kind = (mayBeCode || command === 'select') && (await stage.call('focusedSecretKind').catch(() => undefined));
  // After a code, the app may have moved the focus on to a field of another kind.
  if (kind !== (mayBeCode ? 'oneTimeCode' : 'secret')) return step;
  const key = mayBeCode ? 'text' : 'options';
  return { ...step, args: { ...args, [key]: mapStrings(args[key], (text) => variables.keep(kind, text)) } };
}

export async function keptStep(
  step: Step,
  before: Activity | undefined,
  stage: Stage,
  variables: SessionVariables,
): Promise<Step> {
  if (await spellsSecret(step, stage))
    return missingStep(
      'A key',
      'It was pressed in a private field, so it is not saved.',
      'Fill the field in one step.',
    );
  // A secret in another spelling, as a URL has it, cannot be a variable.
  const isSafe = (key: string, value: unknown): boolean => key === 'base64' || (isTarget(value) && !!value.fingerprint);
  const args = mapStrings(
    withoutCredentials(await withoutEntry(step, stage, variables), variables),
    variables.redactor.pageText,
    isSafe,
  );
  return { ...step, ...(await effectOf(step, before, stage)), args };
}

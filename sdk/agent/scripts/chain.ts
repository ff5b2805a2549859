import { problemOf, problemText, usageError, type Problem } from '../../model/problem.js';
import { DIRECTIONS } from '../../model/query.js';
import { mapStrings } from '../../secrets/redactor.js';
import { LLM_WEB_PILOT, type Link } from '../aliases/llm-web-pilot.js';
import { tidyKeys, type Args } from '../args.js';
import type { CallResult, Driver } from '../tool.js';
import { assignmentsIn, splitChain, unquoted, Words } from './chain-syntax.js';
import { fillVariables } from './fill-variables.js';

export interface ChainResult extends Args {
  status: 'success' | 'error';
  action: string;
  data?: unknown;
  message?: string;
  problem?: Problem;
}

export interface ChainReport {
  results: ChainResult[];
  pageErrors: string[];
}

/** `text=Save` after `click` is a selector, not an argument called text. */
const SELECTOR_ENGINE = /^(css|xpath|text|role|id|data-[\w-]+)$/;

/** Whether a command deals with the dialog that the one before it brings up. */
export const answersDialog = (command = ''): boolean =>
  /(handle_?Dialog|get_?Dialog(_?Text)?)\b/i.test(command.slice(0, 40));

const POSITION = new RegExp(`^(${DIRECTIONS.join('|')}|index)=`);

/** `click Edit below=Profile`: a target by position, narrowed by arguments. */
function narrowedTarget(rest: string): Record<string, string> | undefined {
  const words = new Words(rest);
  const own: string[] = [];
  for (let word = words.raw(); word; word = words.raw()) {
    if (own.length && POSITION.test(word)) {
      const args = assignmentsIn(`${word} ${words.code()}`);
      return args && { target: unquoted(own.join(' ')), ...args };
    }
    own.push(word);
  }
  return undefined;
}

function readWhole(action: string, reader: (words: Words) => Link, words: Words): Link {
  const link = reader(words);
  // The rest is not repeated, since it may be a password.
  if (words.code())
    throw usageError(
      `Could not run "${action}".`,
      'It has more arguments than it takes.',
      'Put a value with spaces in quotes, and a semicolon between commands.',
    );
  return link;
}

/** A command by position, as LLM-Web-Pilot writes it, or any command with `key=value` arguments. */
function linkOf(action: string, rest: string): Link {
  const args = assignmentsIn(rest) ?? (/^(click|hover|find)$/.test(action) ? narrowedTarget(rest) : undefined);
  const [first = '', second] = Object.keys(args ?? {});
  const byPosition = Object.hasOwn(LLM_WEB_PILOT, action) ? LLM_WEB_PILOT[action] : undefined;
  const isPositional =
    action === 'evaluate'
      ? !/^(script|expression)$/.test(first)
      : !first ||
        (!second && SELECTOR_ENGINE.test(first) && /^(click|hover|find|text|html|waitElement|isChecked)$/.test(action));
  if (byPosition && (!args || isPositional)) return readWhole(action, byPosition, new Words(rest));
  if (args) return { command: action, args };
  throw usageError(
    `Could not run "${action}".`,
    'No command of that name takes arguments by position.',
    'Check its spelling, or write its arguments as key=value.',
  );
}

const failure = (action: string, problem: Problem): ChainResult => ({
  status: 'error',
  action,
  message: problemText(problem),
  problem,
});

function resultOf(
  action: string,
  link: Link,
  { value, problem, notes, degradedReason, dialog }: CallResult,
): ChainResult {
  if (problem) return { ...failure(action, problem), ...link.echo };
  const data = link.data && value ? link.data(value as Args) : value;
  // LLM-Web-Pilot has a stored item's value under that name.
  const isItem = link.echo?.operation === 'get' && /Storage$|^cookies$/.test(action);
  return {
    status: 'success',
    action,
    ...tidyKeys({ ...link.echo, data, value: isItem ? data : undefined, notes, degradedReason, dialog }),
  };
}

/** Runs the commands up to the first that fails. JavaScript has its own `${}`, so only a batch file `fillsCode`. */
export async function runChain(chain: string, driver: Driver, { fillsCode = false } = {}): Promise<ChainReport> {
  const { variables } = driver.live;
  const commands = splitChain(chain);
  const results: ChainResult[] = [];
  for (const [index, text] of commands.entries()) {
    const words = new Words(text);
    const action = words.raw();
    try {
      const link = linkOf(action, words.code());
      const isCode = /^((explorer_)?evaluate|defineCustom)$/.test(link.command);
      const args = isCode && !fillsCode ? link.args : fillVariables(link.args, variables, isCode);
      const called = await driver.call(link.command, args, { holdDialogs: answersDialog(commands[index + 1]) });
      const echo = mapStrings(fillVariables(link.echo ?? {}, variables), variables.redactor.pageText);
      results.push(resultOf(action, { ...link, echo }, called));
    } catch (error) {
      results.push(failure(action, problemOf(error)));
    }
    if (results.at(-1)?.status === 'error') break;
  }
  return { results, pageErrors: driver.live.takePageErrors() };
}

import * as z from 'zod/mini';
import { help } from '../../commands/schemas.js';
import { messageOf, usageError } from '../../model/problem.js';
import { matchInTime } from '../../model/user-pattern.js';
import { escapePattern } from '../../util/escape-pattern.js';
import { defineTool } from '../tool.js';

const LINES_AROUND = 2;

function patternFor(text: string | undefined, regex: string | undefined): RegExp {
  if ((text === undefined) === (regex === undefined))
    throw usageError('Could not search the page.', 'It needs either text or regex.', 'Give one of them.');
  if (regex === undefined) return new RegExp(escapePattern(text ?? ''), 'i');
  const [, source = regex, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(regex) ?? [];
  try {
    return new RegExp(source, flags.replace(/[gy]/g, ''));
  } catch (error) {
    throw usageError('The regex is not valid.', `${messageOf(error)}.`, 'Correct it, or search by text.');
  }
}

/** For each line, the one that it stands under. */
function parentsOf(lines: readonly string[]): (number | undefined)[] {
  const path: number[] = [];
  return lines.map((line, index) => {
    const level = line.search(/\S/) / 2;
    path[level] = index;
    return path[level - 1];
  });
}

export const searchSnapshot = defineTool({
  name: 'searchSnapshot',
  summary: 'Give only the lines of the snapshot that match, with their refs and what is around them.',
  access: 'read',
  input: z.strictObject({
    text: help(z.optional(z.string()), 'A part of a line, in any letter case.'),
    regex: help(z.optional(z.string().check(z.maxLength(500))), 'Or a regular expression, such as /total: \\d+/i.'),
    maxResults: help(z.optional(z.int().check(z.gte(1))), 'Unset: all.'),
  }),

  async run({ text, regex, maxResults }, { run }) {
    const wanted = patternFor(text, regex);
    const lines = (await run<string>('snapshot')).split('\n');
    const matches = matchInTime(wanted, (pattern) =>
      lines.flatMap((line, index) => (pattern.test(line.replace(/ \[ref=\w+\]/, '')) ? index : [])),
    );
    const parents = parentsOf(lines);
    const shown = new Set<number>();
    for (const match of matches.slice(0, maxResults)) {
      for (let near = match - LINES_AROUND; near <= match + LINES_AROUND; near++) {
        for (let at: number | undefined = near; at !== undefined && !shown.has(at); at = parents[at]) shown.add(at);
      }
    }
    const count = `Found ${matches.length} ${matches.length === 1 ? 'match' : 'matches'}.`;
    return [count, ...lines.filter((_, index) => shown.has(index))].join('\n');
  },
});

import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { usageError } from '../../sdk/model/problem.js';
import { factsOf, shownPath, writeWhole } from '../files.js';
import { changedText, planFix } from '../locators/fix/plan.js';
import { readRecord, RECORDS_FOLDER } from '../locators/run-record.js';
import { counted, say } from './terminal.js';

export interface FixFlags {
  dryRun?: boolean;
}

/** Each of Playwright's projects may have an output folder of its own, anywhere in the repository. */
const SEARCH_DEPTH = 4;

function recordsIn(folder: string, depth = 0): string[] {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
  if (basename(folder) === RECORDS_FOLDER)
    return entries.flatMap(({ name }) => (name.endsWith('.json') ? join(folder, name) : []));
  const inner = entries.filter(
    (entry) => depth < SEARCH_DEPTH && entry.isDirectory() && !/^(node_modules|\.git)$/.test(entry.name),
  );
  return inner.flatMap(({ name }) => recordsIn(join(folder, name), depth + 1));
}

export async function fixCommand(folder: string, { dryRun }: FixFlags): Promise<void> {
  const paths = recordsIn(folder);
  if (!paths.length) {
    throw usageError(
      'There is no run to take heals from.',
      `${shownPath(folder)} holds no results of tests with healLocators.`,
      'Run "npx playwright test" first, or name its output folder.',
    );
  }
  const records = [];
  for (const path of paths) records.push(await readRecord(path));
  const { changes, leftovers } = await planFix(records);
  if (!changes.length && !leftovers.length) return say('The last run healed no locator.');

  const sources = new Set(changes.map(({ source }) => source));
  for (const source of sources) {
    const own = changes.filter((change) => change.source === source).sort((a, b) => a.start - b.start);
    if (!dryRun) await writeWhole(source.path, changedText(source, own), factsOf(source.path)?.mode);
    for (const { line, start, end, code } of own)
      say(
        `${shownPath(source.path)}:${line}\n  - ${source.text.slice(start, end).replace(/\s*\n\s*/g, '')}\n  + ${code}`,
      );
  }
  for (const { heal, site, why } of leftovers) {
    const place = site ? `${shownPath(site.file)}:${site.line}` : 'A locator';
    say(`${place} is left to you. ${why}\n  from ${heal.before}\n  to   ${heal.after}`);
  }
  const left = leftovers.length ? ` ${leftovers.length} could not be rewritten.` : '';
  say(
    `\n${dryRun ? 'Would rewrite' : 'Rewrote'} ${counted(changes.length, 'locator')} in ${counted(sources.size, 'file')}.${left}`,
  );
  if (leftovers.length) process.exitCode = 1;
}

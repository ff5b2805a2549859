// Chooses one rewrite for each heal, so that heals which share a piece of source agree on it.
import { messageOf } from '../../../sdk/model/problem.js';
import type { RecordedHeal, RunRecord, Site } from '../run-record.js';
import { changeFor, type Change, type Context } from './changes.js';
import { readSource, type SourceFile } from './source-file.js';

export interface Leftover {
  heal: RecordedHeal;
  site: Site | undefined;
  why: string;
}

export interface FixPlan {
  changes: Change[];
  leftovers: Leftover[];
}

const WEAKER = 'No new locator would assert all that this one does.';

const keyOf = ({ file, line, column }: Site): string => `${line}:${column}:${file}`;

const overlap = (a: Change, b: Change): boolean => a.source === b.source && a.start < b.end && b.start < a.end;

const isSame = (a: Change, b: Change): boolean =>
  a.source === b.source && a.start === b.start && a.end === b.end && a.code === b.code;

const agree = (some: Change[], others: Change[]): boolean =>
  some.every((a) => others.every((b) => !overlap(a, b) || isSame(a, b)));

async function contextFor(heals: readonly RecordedHeal[], working: readonly Site[]): Promise<Context> {
  const sources = new Map<string, SourceFile | string>();
  for (const { site } of heals.flatMap(({ links }) => links)) {
    if (!site || sources.has(site.file)) continue;
    const isInstalled = /[\\/]node_modules[\\/]/.test(site.file);
    sources.set(
      site.file,
      isInstalled ? 'It is written in an installed package.' : await readSource(site.file).catch(messageOf),
    );
  }
  const kept = new Map(working.map((site) => [keyOf(site), 'The same code also makes a locator that still works.']));
  for (const { links } of heals.filter(({ rewrites }) => !rewrites.length))
    for (const { site } of links) if (site) kept.set(keyOf(site), WEAKER);
  return { sourceOf: (path) => sources.get(path) ?? '', whyKept: (site) => kept.get(keyOf(site)) };
}

/** The ways to rewrite a heal, best first, or why there is none. */
function optionsFor({ rewrites, links, isProven }: RecordedHeal, context: Context): Change[][] | string {
  if (!isProven) return 'Its test did not pass.';
  const all = rewrites.map((rewrite) => rewrite.map((edit) => changeFor(edit, links, context)));
  const options = all.filter((changes) => changes.every((change) => typeof change !== 'string'));
  if (options.length) return options;
  return all.flat().find((change) => typeof change === 'string') ?? WEAKER;
}

export async function planFix(records: readonly RunRecord[]): Promise<FixPlan> {
  const heals = records.flatMap((record) => record.heals);
  const context = await contextFor(
    heals,
    records.flatMap(({ working }) => working),
  );
  const all = heals.map((heal) => ({ heal, options: optionsFor(heal, context) }));
  const open = all.flatMap(({ options }) => (typeof options === 'string' ? [] : [options]));
  const changes: Change[] = [];
  const leftovers = new Map<string, Leftover>();
  const places = new Set<string>();
  for (const { heal, options } of all) {
    const suitsAll = (option: Change[]): boolean =>
      agree(option, changes) &&
      open.every(
        (others) =>
          others.every((other) => agree(option, other)) ||
          others.some((other) => agree(option, other) && agree(other, changes)),
      );
    const isMade = (option: Change[]): boolean =>
      option.every((change) => changes.some((made) => isSame(made, change)));
    const chosen = typeof options === 'string' ? undefined : (options.find(isMade) ?? options.find(suitsAll));
    const site = heal.links[heal.rewrites[0]?.[0]?.from ?? heal.links.length - 1]?.site;
    const place = `${site && keyOf(site)} ${heal.before}`;
    if (chosen) {
      changes.push(...chosen.filter((change) => !isMade([change])));
      places.add(place);
    } else {
      const why = typeof options === 'string' ? options : 'The same code needs different locators in different uses.';
      leftovers.set(place, { heal, site, why });
    }
  }
  // A retry, or another test, may have proven the heal of a test that failed.
  const isMoot = ([place, { heal }]: [string, Leftover]): boolean => !heal.isProven && places.has(place);
  return { changes, leftovers: [...leftovers].filter((entry) => !isMoot(entry)).map(([, leftover]) => leftover) };
}

export const changedText = ({ text }: SourceFile, changes: readonly Change[]): string =>
  changes
    .toSorted((a, b) => b.start - a.start)
    .reduce((so, { start, end, code }) => so.slice(0, start) + code + so.slice(end), text);

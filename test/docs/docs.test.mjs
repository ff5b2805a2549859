// What the docs name must exist. test/host/packed.slow.test.mjs runs their commands and samples.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import Slugger from 'github-slugger';
import ts from 'typescript';
import { isCommandName, program, readConfig } from '../../scripts/built/host.mjs';
import { expandComponents, parseFlow } from '../../scripts/built/sdk.mjs';
import { BROWSER_FOLDERS, inProject, listFiles } from '../../scripts/project.mjs';
import { project } from '../host/support/cli.mjs';
import { healCommandsIn, PAGES, sampleIn, tokensOf } from './markdown.mjs';

const read = (file) => readFileSync(inProject(file), 'utf8');
const codeIn = (page) => tokensOf(page, 'code', 'codespan');
const named = (page, pattern) => codeIn(page).flatMap(({ text }) => text.match(pattern) ?? []);
const subcommands = program.commands.map((command) => command.name());
const flagsOf = (command) => ['--help', ...command.options.map(({ long }) => long)];

/** Fails with each page's faults, and also if `itemsOf` finds nothing to look at. */
function assertAll(itemsOf, isRight) {
  const items = PAGES.flatMap((page) => itemsOf(page).map((item) => ({ page, item })));
  assert.notEqual(items.length, 0);
  assert.deepEqual(
    items.filter(({ page, item }) => !isRight(item, page)).map(({ page, item }) => `${page}: ${item}`),
    [],
  );
}

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map(({ text }) => slugger.slug(text));
}

test('links lead to a file and a heading', () => {
  assertAll(
    (page) => tokensOf(page, 'link', 'image').flatMap(({ href }) => (URL.canParse(href) ? [] : href)),
    (href, page) => {
      const [path, anchor] = href.split('#');
      const file = path ? join(dirname(page), path) : page;
      return existsSync(inProject(file)) && (!anchor || anchorsOf(file).includes(anchor));
    },
  );
});

test('the README links to each page of the docs', () => {
  const linked = tokensOf('README.md', 'link').map(({ href }) => href);
  assert.deepEqual(
    PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page)),
    [],
  );
});

test('each heal command has the subcommand, flags and choices that it names', () => {
  assertAll(
    (page) => healCommandsIn(codeIn(page)),
    ([name, ...words]) => {
      const command = program.commands.find(
        (one) => one.name() === (isCommandName(name) && !subcommands.includes(name) ? 'call' : name),
      );
      const fits = (word, index) => {
        const choices = command.options.find(({ long }) => long === word)?.argChoices;
        const values = words[index + 1]?.split('|') ?? [];
        return flagsOf(command).includes(word) && (!choices || values.every((value) => choices.includes(value)));
      };
      return command && words.every((word, index) => !word.startsWith('--') || fits(word, index));
    },
  );
});

test('a flag that stands alone belongs to a subcommand, or in the benchmarks to one of their scripts', () => {
  const ofNpx = ['--no'];
  const known = [...program.commands.flatMap(flagsOf), ...ofNpx];
  const benchmarks = listFiles(['bench'], '.mjs').map(read).join();
  assertAll(
    (page) => tokensOf(page, 'codespan').flatMap(({ text }) => /^--[\w-]+/.exec(text) ?? []),
    (flag, page) => (page.startsWith('bench/') ? benchmarks.includes(` ${flag.slice(2)}: `) : known.includes(flag)),
  );
});

test('the manual shows each subcommand, flag and environment variable', () => {
  const manual = PAGES.filter((page) => /^(README|docs\/(?!architecture))/.test(page)).flatMap(codeIn);
  const words = new Set(manual.flatMap(({ text }) => text.match(/[\w-]+/g) ?? []));
  const called = healCommandsIn(manual).map(([name]) => name);
  const source = listFiles(['host'], '.ts').map(read).join();
  const variables = source.match(/\bHEAL_(?!SECRET_|VAR_|PATH)[A-Z_]*[A-Z]\b/g);
  assert.ok(variables.includes('HEAL_BASE_URL'));
  assert.deepEqual(
    [
      ...subcommands.filter((name) => !called.includes(name)),
      ...[...program.commands.flatMap(flagsOf), ...variables].filter((name) => !words.has(name)),
    ],
    [],
  );
});

test('npm scripts, files of the project and environment variables exist', () => {
  const scripts = ['package.json', 'bench/package.json'].flatMap((file) => Object.keys(JSON.parse(read(file)).scripts));
  assertAll(
    (page) => named(page, /(?<=npm run )[\w:]+/g),
    (name) => scripts.includes(name),
  );
  assertAll(
    (page) =>
      named(page, /(?<![\w./-])(sdk|host|recorder-ui|runner-page|scripts|bench|test|test-fixtures|dist)\/[\w./-]+/g),
    (path) => existsSync(inProject(path)),
  );
  const sources = [
    ...listFiles([...BROWSER_FOLDERS, 'host'], '.ts'),
    ...listFiles(['scripts', 'test/host', 'test/support'], '.mjs'),
  ];
  const text = sources.map(read).join();
  assertAll(
    (page) => named(page, /\b(HEAL_(?!SECRET_|VAR_)|BENCH_)[A-Z_]+/g),
    (name) => text.includes(name),
  );
});

test('Troubleshooting explains each code of a problem', () => {
  const codes = /type ProblemCode =[^;]+/.exec(read('sdk/model/problem.ts'))[0].match(/(?<=')[a-z-]+(?=')/g);
  const explained = codeIn('docs/troubleshooting.md').map(({ text }) => text);
  assert.deepEqual(
    codes.filter((code) => !explained.includes(code)),
    [],
  );
});

test('samples are valid in their language', () => {
  const samples = (lang) => (page) =>
    tokensOf(page, 'code').flatMap((block) => (lang.test(block.lang) ? block.text : []));
  assertAll(samples(/^json$/), (text) => JSON.parse(text));
  assertAll(
    samples(/^[jt]s$/),
    (text) => ts.transpileModule(text, { reportDiagnostics: true }).diagnostics.length === 0,
  );
});

test('the samples of flow files and settings are read without an error', async () => {
  assert.equal(parseFlow(JSON.parse(sampleIn('docs/recording.md', '"format"'))).steps.length, 2);
  const withComponent = { format: 1, id: 'a', name: 'A', ...JSON.parse(sampleIn('docs/runner.md', '"components"')) };
  assert.deepEqual(expandComponents(parseFlow(withComponent)).steps.at(-1).args, { url: '/cart' });
  const folder = project({ 'heal.config.json': sampleIn('docs/ci.md', '"environments"') });
  assert.equal((await readConfig(folder.path('heal.config.json'))).timeout, 8000);
});

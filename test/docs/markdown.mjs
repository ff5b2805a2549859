// The project's Markdown, as tokens.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { marked } from 'marked';
import { inProject, listFiles, ROOT } from '../../scripts/project.mjs';

export const PAGES = [
  ...readdirSync(ROOT).filter((name) => name.endsWith('.md')),
  ...listFiles(['docs', 'examples'], '.md'),
  'bench/README.md',
];

const tokensByPage = new Map();

export function tokensOf(page, ...types) {
  if (!tokensByPage.has(page)) {
    const tokens = [];
    marked.walkTokens(marked.lexer(readFileSync(inProject(page), 'utf8')), (token) => void tokens.push(token));
    tokensByPage.set(page, tokens);
  }
  return tokensByPage.get(page).filter(({ type }) => types.includes(type));
}

/** The one block of code on a page that holds this text. */
export function sampleIn(page, text) {
  const samples = tokensOf(page, 'code').filter((block) => block.text.includes(text));
  assert.equal(samples.length, 1, `${page} should have one sample with ${text}`);
  return samples[0].text;
}

/** The words of a command, without their quotes. A comment, a pipe or another command ends it. */
const wordsOf = (command) =>
  [...command.matchAll(/"((?:[^"\\]|\\.)*)"|'([^']*)'|(#|\||&|>)[^]*|\S+/g)]
    .filter((match) => !match[3])
    .map(([word, doubled, single]) => doubled ?? single ?? word);

/** The arguments of each `heal …` in these tokens. A line that starts with a flag goes on from the line before. */
export const healCommandsIn = (tokens) =>
  tokens
    .flatMap(({ text }) => text.replace(/\\?\n\s*(?=--)/g, ' ').split('\n'))
    .flatMap((line) => /(?:^|\bnpx |^\$ )heal ([a-z].*)/.exec(line.trim())?.[1] ?? [])
    .map((command) => wordsOf(command.replace(/(?<= --[\w-]+)=/g, ' ')));

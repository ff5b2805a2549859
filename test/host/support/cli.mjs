import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { flowToJson, parseFlow } from '../../../scripts/built/sdk.mjs';
import { HEAL } from '../../../scripts/project.mjs';
import { until } from '../../support/until.mjs';

export { HEAL, until };

/** A program's process, with `output` so far, `sees(pattern)`, and `done` for `{ code, output }`. */
export function start(program, args, { cwd, env, shell } = {}) {
  // Under node:test's variable, another test runner would report to ours.
  const { NODE_TEST_CONTEXT, ...inherited } = process.env;
  const child = spawn(program, args, { cwd, shell, env: { ...inherited, BROWSER: 'none', ...env } });
  child.output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (child.output += text));
  child.done = new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => resolve({ code, output: child.output })),
  );
  child.sees = (pattern) =>
    until(
      () => pattern.exec(child.output),
      () => `${pattern} in:\n${child.output}`,
    );
  return child;
}

const folders = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A scratch folder to run `heal` in. A file's content is text, bytes or a flow. */
export function project(files = {}, parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const folder = realpathSync(mkdtempSync(join(parent, 'heal test ')));
  folders.push(folder);
  const self = {
    folder,
    path: (name) => join(folder, name),
    readFlow: (name) => parseFlow(JSON.parse(self.read(name))),
    read: (name) => readFileSync(self.path(name), 'utf8'),
    list: (name = '.') =>
      readdirSync(self.path(name), { recursive: true })
        .map((path) => path.replaceAll('\\', '/'))
        .sort(),
    write(name, content) {
      mkdirSync(dirname(self.path(name)), { recursive: true });
      writeFileSync(self.path(name), content.steps ? flowToJson(content) : content);
    },
    start: (args, env) => start(process.execPath, [HEAL, ...args], { cwd: folder, env }),
    heal: (args, env) => self.start(args, env).done,
  };
  for (const [name, content] of Object.entries(files)) self.write(name, content);
  return self;
}

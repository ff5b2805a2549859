import * as z from 'zod/mini';
import { help, text } from '../../commands/schemas.js';
import { readJsonFile } from '../../model/json-file.js';
import { HealError, usageError } from '../../model/problem.js';
import { FUNCTION } from '../script-body.js';
import { parseScript } from '../scripts/script-file.js';
import { runScriptFile } from '../scripts/run-script.js';
import { defineTool } from '../tool.js';

const MAX_CUSTOM_COMMANDS = 200;

export const defineCustom = defineTool({
  name: 'defineCustom',
  summary: 'Give some JavaScript a name, to run it later on any page with runCustom.',
  access: 'script',
  input: z.strictObject({
    name: z.string().check(z.regex(/^[\w$-]{1,100}$/)),
    code: help(
      z.string().check(z.maxLength(100_000)),
      'A function, or a body that reads `params` or returns functions by name.',
    ),
  }),

  async run({ name, code }, { customCommands }) {
    if (customCommands.size >= MAX_CUSTOM_COMMANDS && !customCommands.has(name))
      throw usageError(`Could not define "${name}".`, `There are ${MAX_CUSTOM_COMMANDS} already.`, 'Reuse a name.');
    customCommands.set(name, code);
  },
});

export const runCustom = defineTool({
  name: 'runCustom',
  summary: "Run a command from defineCustom, or one of the page's own `window.customCommands`.",
  access: 'script',
  input: z.strictObject({
    name: text('Its name.'),
    params: help(z.optional(z.unknown()), 'Its argument, or a list of them.'),
  }),

  run({ name, params }, { run, customCommands }) {
    const code = customCommands.get(name);
    const key = JSON.stringify(name);
    const made = code && FUNCTION.test(code) ? `(${code}\n)` : `await (async () => {${code}\n})()`;
    const script = [
      `const params = ${JSON.stringify(params)};`,
      `const made = ${code === undefined ? `window.customCommands?.[${key}]` : made};`,
      `if (${code === undefined} && !made) throw new Error(${JSON.stringify(`No custom command is called ${key}.`)});`,
      `const command = typeof made?.[${key}] === 'function' ? made[${key}] : made;`,
      `return typeof command === 'function' ? command(...[params === undefined ? [] : params].flat()) : command;`,
    ];
    return run('evaluate', { script: script.join('\n') });
  },
});

const running = new WeakSet<object>();

export const runScript = defineTool({
  name: 'runScript',
  summary: 'Run a WebCure script or an LLM-Web-Pilot batch file in this browser. Each of its commands must be allowed.',
  access: 'read',
  input: z.strictObject({ file: text('A JSON file in the working folder.') }),

  async run({ file }, driver) {
    if (running.has(driver.live))
      throw usageError(`Could not run ${file}.`, 'A script cannot run another.', 'Join the two.');
    const script = parseScript(readJsonFile(await driver.files.read(file), file), file);
    running.add(driver.live);
    const report = await runScriptFile(script, driver).finally(() => running.delete(driver.live));
    if (!report.failed) return report;
    const failures = report.results.flatMap(({ name, error }) => (error ? `${name}: ${error}` : []));
    const what = `${report.failed} of ${report.total} in ${file} failed.`;
    throw new HealError({
      code: 'assertion-failed',
      what,
      why: failures.slice(0, 5).join(' '),
      next: 'Run it with `heal run` for the whole report.',
    });
  },
});

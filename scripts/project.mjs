// Shared by the npm scripts. It uses only Node's own modules, since it runs before anything is installed.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const BROWSER_FOLDERS = ['sdk', 'recorder-ui', 'runner-page'];

export const inProject = (...parts) => join(ROOT, ...parts);

/** The built `heal` command. */
export const HEAL = inProject(JSON.parse(readFileSync(inProject('package.json'), 'utf8')).bin.heal);

/** The files under these folders whose names end in `suffix`, as sorted paths from the project's root. */
export function listFiles(folders, suffix) {
  return folders
    .filter((folder) => existsSync(inProject(folder)))
    .flatMap((folder) => readdirSync(inProject(folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith(suffix))
    .map((file) => file.replaceAll(sep, '/'))
    .sort();
}

/** Runs a program on this terminal and resolves to its exit code. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options })
      .on('error', (error) => {
        console.error(`Could not start ${program}: ${error.message}`);
        resolve(1);
      })
      .on('close', (code) => resolve(code ?? 1));
  });
}

export const runNode = (args, options) => run(process.execPath, args, options);

/** On Windows npm is a batch file, which only a shell can start. So `command` must be fixed text. */
export const runNpm = (command, options) => run(`npm ${command}`, [], { shell: true, ...options });

/** Node's parseArgs, with the usage in place of a stack trace. */
export function readArguments(usage, config) {
  try {
    return parseArgs(config);
  } catch (error) {
    return fail(`${error.message}\nUsage: ${usage}`, 2);
  }
}

export function fail(message, code = 1) {
  console.error(message);
  process.exit(code);
}

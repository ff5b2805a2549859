#!/usr/bin/env node
import { CommanderError } from 'commander';
import { HealError, problemOf } from '../../sdk/model/problem.js';
import { program } from './program.js';
import { warn } from './terminal.js';

// The command prints no stack trace, and Playwright makes two errors in advance for each message to the browser.
Error.stackTraceLimit = 0;

// A reader that has had enough, as in `heal run | head`, is no reason to leave a browser behind.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

/** `heal click target=Save` is short for `heal call click target=Save`. A misspelt subcommand is still told as one. */
async function withCall(args: string[]): Promise<string[]> {
  const [name = ''] = args;
  if (!/^\w/.test(name) || name === 'help' || program.commands.some((command) => command.name() === name)) return args;
  const { isCommandName } = await import('../agent/command-names.js');
  return isCommandName(name) ? ['call', ...args] : args;
}

try {
  await program.parseAsync(await withCall(process.argv.slice(2)), { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    const { code, what, why, next } = problemOf(error);
    warn([what, why, next].filter(Boolean).join('\n'));
    process.exitCode = error instanceof HealError && code.startsWith('invalid-') ? 2 : 1;
  }
}

#!/usr/bin/env node
import { CommanderError } from 'commander';
import { HealError, problemOf } from '../../sdk/model/problem.js';
import { program } from './program.js';
import { warn } from './terminal.js';

// A reader that has had enough, as in `heal run | head`, is no reason to leave a browser behind.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    const { code, what, why, next } = problemOf(error);
    warn([what, why, next].filter(Boolean).join('\n'));
    process.exitCode = error instanceof HealError && code.startsWith('invalid-') ? 2 : 1;
  }
}

import { lstat, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentSession } from '../../sdk/agent/session.js';
import { invalidFile } from '../../sdk/model/json-file.js';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { warn } from '../cli/terminal.js';
import { whenNotBusy, writeWhole } from '../files.js';
import { keepOutOfGit, STATE_FOLDER } from '../git-ignore.js';
import { requireReplaceable } from '../output-files.js';
import { invoke, MAX_REQUEST_BYTES, readInvocation, refusalOf, type Invocation } from './invocation.js';

/** File events are not delivered on every shared or virtual disk, and looking is cheap. */
const LOOK_EVERY_MS = 40;
/** A file that is not valid, and has been changed this recently, may still be being written. */
const WRITING_MS = 1000;
/** What requests and replies both have near their start. */
const BRIDGE_HEADER = /"command"\s*:/;

/** Undefined while there is none, or it is not whole yet. */
async function readInput(path: string): Promise<Invocation | undefined> {
  const facts = await lstat(path).catch(() => undefined);
  if (!facts) return undefined;
  if (!facts.isFile() || facts.size > MAX_REQUEST_BYTES)
    throw invalidFile(
      'input.json',
      `It must be a plain file of at most ${MAX_REQUEST_BYTES / 1024 / 1024} MB.`,
      'Write it again.',
    );
  try {
    return readInvocation(await readFile(path), 'input.json');
  } catch (error) {
    if (Math.abs(Date.now() - facts.mtimeMs) < WRITING_MS) return undefined;
    throw error;
  }
}

/** Answers each `input.json` in the folder with an `output.json`, until the signal aborts. Resolves once it is looking. */
export async function startFileBridge(
  session: AgentSession,
  folder: string,
  signal: AbortSignal,
  force?: boolean,
): Promise<void> {
  const [input, output] = [join(folder, 'input.json'), join(folder, 'output.json')];
  // The old answer goes first, so that one which is there after the input has gone is the new one.
  const clear = async (): Promise<void> => {
    for (const path of [output, input]) await whenNotBusy(() => rm(path, { force: true }));
  };

  async function answerOne(): Promise<void> {
    const request = await readInput(input).catch((error: unknown) => refusalOf(problemOf(error)));
    if (!request) return;
    await clear();
    const reply = 'status' in request ? request : await invoke(session, request, signal);
    await writeWhole(output, `${JSON.stringify(reply, null, 2)}\n`, 0o600);
  }

  async function watch(): Promise<void> {
    // On Windows a file cannot be removed or replaced while another program has it open.
    for (let told = ''; !signal.aborted; await sleep(LOOK_EVERY_MS)) {
      const trouble = await answerOne().then(
        () => '',
        (error: unknown) => problemText(problemOf(error)),
      );
      if (trouble && trouble !== told) warn(`The file bridge could not answer. ${trouble}`);
      told = trouble;
    }
  }

  for (const path of resolve(folder) === resolve(STATE_FOLDER) ? [] : [input, output])
    await requireReplaceable(path, { force, header: BRIDGE_HEADER });
  keepOutOfGit(output);
  // What lies there already was not meant for this browser.
  await clear();
  void watch();
}

// How programs in the working folder find a running `heal serve`.
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { writeWhole } from '../files.js';
import { keepOutOfGit, STATE_FOLDER } from '../git-ignore.js';

export const SERVER_FILE = `${STATE_FOLDER}/server.json`;

/** Only a port, so that a planted file cannot send commands to another machine. */
const urlSchema = z.object({
  port: z.int().check(z.gte(1), z.lte(65_535)),
  token: z.string().check(z.regex(/^\w+$/)),
});

export type ServerUrl = z.infer<typeof urlSchema>;

/** Only its owner gets in, and git leaves it alone. */
export async function makePrivateFolder(folder: string): Promise<void> {
  if (await mkdir(folder, { recursive: true, mode: 0o700 })) await writeWhole(join(folder, '.gitignore'), '*\n');
}

/** Returns the function that removes the file. */
export async function writeServerFile({ port, token }: ServerUrl): Promise<() => Promise<void>> {
  await makePrivateFolder(STATE_FOLDER);
  keepOutOfGit(SERVER_FILE);
  await writeWhole(
    SERVER_FILE,
    `${JSON.stringify({ url: `http://127.0.0.1:${port}`, port, token }, null, 2)}\n`,
    0o600,
  );
  return () => rm(SERVER_FILE, { force: true });
}

export async function readServerFile(folder: string): Promise<ServerUrl | undefined> {
  const data: unknown = await readFile(join(folder, SERVER_FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  return urlSchema.safeParse(data).data;
}

/** In this folder or the nearest above it. */
export async function findServer(folder = resolve('.')): Promise<ServerUrl | undefined> {
  return (await readServerFile(folder)) ?? (dirname(folder) === folder ? undefined : findServer(dirname(folder)));
}

export const isAnswering = ({ port, token }: ServerUrl): Promise<boolean> =>
  fetch(`http://127.0.0.1:${port}/health`, {
    headers: { authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(2000),
  }).then(
    async (response) => (await response.arrayBuffer(), response.ok),
    () => false,
  );

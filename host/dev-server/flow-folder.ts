import { readdir, rm, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { readFlowFile } from '../../sdk/formats/flow-file.js';
import { MAX_FILE_BYTES } from '../../sdk/model/json-file.js';
import { HealError, messageOf } from '../../sdk/model/problem.js';
import { readBytes, writeWhole } from '../files.js';
import { hostOf, isLocal } from './listen.js';

export interface FlowFolder {
  path: string;
  onSaved?(file: string): void;
}

const FILE_NAME = /^[^./\\:\0][^/\\:\0]*\.flow\.json$/i;

/** Another site's script cannot send that header unasked, nor hide where it comes from. */
export function isFromRunnerPage(request: IncomingMessage): boolean {
  const { origin, 'sec-fetch-site': site = 'same-origin', 'x-heal': mark } = request.headers;
  return isLocal(request) && !!mark && site === 'same-origin' && (!origin || origin.endsWith(`//${hostOf(request)}`));
}

async function entryOf(folder: string, name: string): Promise<{ name: string; lastModified: number; base64: string }> {
  const path = join(folder, name);
  const [{ mtimeMs }, bytes] = await Promise.all([stat(path), readBytes(path)]);
  return { name, lastModified: Math.floor(mtimeMs), base64: Buffer.from(bytes).toString('base64') };
}

async function list(folder: string): Promise<unknown> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? [] : Promise.reject(error),
  );
  const files = [];
  for (const entry of entries)
    if (entry.isFile() && FILE_NAME.test(entry.name)) files.push(await entryOf(folder, entry.name));
  return files;
}

async function answer(request: IncomingMessage, encodedName: string, folder: FlowFolder): Promise<[number, unknown]> {
  if (!isFromRunnerPage(request)) return [403, 'Only the runner page on this machine may use the folder of flows.'];
  if (request.method === 'GET' && !encodedName) return [200, await list(folder.path)];
  const name = decodeURIComponent(encodedName);
  if (!FILE_NAME.test(name)) return [400, 'That is not the name of a flow file.'];
  const file = join(folder.path, name);
  if (request.method === 'DELETE') return [200, await rm(file, { force: true }).then(() => name)];
  if (request.method !== 'PUT') return [405, 'That is not possible.'];
  if (!(Number(request.headers['content-length']) <= MAX_FILE_BYTES)) return [413, 'The flow is too large.'];
  const bytes = Buffer.concat((await request.toArray()) as Buffer[]);
  readFlowFile(bytes, name);
  await writeWhole(file, bytes);
  folder.onSaved?.(file);
  return [200, await entryOf(folder.path, name)];
}

/** Lets the runner page list, write and delete the `*.flow.json` files of one folder. */
export async function serveFlowFolder(
  request: IncomingMessage,
  response: ServerResponse,
  name: string,
  folder: FlowFolder,
): Promise<void> {
  const [status, body] = await answer(request, name, folder).catch((error: unknown): [number, unknown] => [
    error instanceof HealError || error instanceof URIError ? 400 : 500,
    messageOf(error),
  ]);
  response
    .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
    .end(JSON.stringify(body));
}

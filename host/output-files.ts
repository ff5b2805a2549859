// Heal replaces only a file that it wrote. Reports and exported code say so themselves, wherever they are copied. Of
// any other file it keeps a checksum in the working folder.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { usageError } from '../sdk/model/problem.js';
import { factsOf, shownPath, writeWhole } from './files.js';
import { keepOutOfGit, STATE_FOLDER } from './git-ignore.js';

export interface OutputOptions {
  /** Replace whatever is there. */
  force?: boolean | undefined;
  /** It holds credentials: only its owner may read it, and git ignores it. */
  private?: boolean | undefined;
  /** How every file of this kind begins. */
  header?: RegExp;
}

type Content = string | Uint8Array;

const CHECKSUMS = join(STATE_FOLDER, 'written');
const HEADER_BYTES = 1000;
const COMMENTS: Record<string, string | undefined> = {
  '.ts': '// %',
  '.js': '// %',
  '.py': '# %',
  '.md': '<!-- % -->',
};
const SIGNATURE = /\n[^\n]*Written by Heal \(checksum (\w+)\)[^\n]*\n$/;

const checksumOf = (content: Content): string => createHash('sha256').update(content).digest('hex');

async function checksumOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

const checksumFile = async (path: string): Promise<string> => join(CHECKSUMS, checksumOf(await realpath(path)));

/** With a last line by which any checkout can tell whether it was edited. Unchanged where the format has no comments. */
export function signed(name: string, text: string): string {
  const comment = COMMENTS[extname(name)];
  const words = `Written by Heal (checksum ${checksumOf(text).slice(0, 12)}). It replaces this file only while it is unedited.`;
  return comment ? `${text}\n${comment.replace('%', words)}\n` : text;
}

function isSigned(content: Content | undefined): boolean {
  if (typeof content !== 'string') return false;
  // Git on Windows changes the line ends.
  const text = content.replaceAll('\r\n', '\n');
  const found = SIGNATURE.exec(text);
  return !!found && checksumOf(text.slice(0, found.index)).slice(0, 12) === found[1];
}

async function isOwnFile(path: string, content: Content | undefined, header: RegExp | undefined): Promise<boolean> {
  if (header) return header.test(await readText(createReadStream(path, { end: HEADER_BYTES })));
  if (isSigned(content)) return isSigned(await readFile(path, 'utf8'));
  const present = await checksumOfFile(path);
  if (content !== undefined && present === checksumOf(content)) return true;
  return present === (await readFile(await checksumFile(path), 'utf8'));
}

async function isReplaceable(path: string, { force, header }: OutputOptions, content?: Content): Promise<boolean> {
  const facts = factsOf(path);
  // A device, a pipe or an empty file has nothing to lose.
  return !!force || !facts?.isFile() || !facts.size || isOwnFile(path, content, header).catch(() => false);
}

/** Throws if writing there would lose something. Call it before long work, and before the first of several files. */
export async function requireReplaceable(path: string, options: OutputOptions, content?: Content): Promise<void> {
  if (await isReplaceable(path, options, content)) return;
  throw usageError(
    `${shownPath(path)} was not replaced.`,
    'Heal did not write it for this purpose, or it has been edited since.',
    'Choose another name, delete the file, or start Heal with --force.',
  );
}

/** For a name that Heal makes up: `path`, or the same with a number if somebody else's file is there. */
export async function freePath(path: string): Promise<string> {
  const stem = path.slice(0, path.length - extname(path).length);
  let free = path;
  for (let number = 2; !(await isReplaceable(free, {})); number++) free = `${stem}-${number}${extname(path)}`;
  return free;
}

/** Lets a later run replace the file. Where the working folder is read-only, that run will need --force. */
export async function noteWritten(path: string): Promise<void> {
  if (!factsOf(path)?.isFile()) return;
  try {
    await mkdir(CHECKSUMS, { recursive: true, mode: 0o700 });
    keepOutOfGit(CHECKSUMS);
    await writeFile(await checksumFile(path), await checksumOfFile(path));
  } catch {
    // The file itself is in place.
  }
}

/** Returns the path to show. */
export async function writeOutput(path: string, content: Content, options: OutputOptions = {}): Promise<string> {
  await requireReplaceable(path, options, content);
  if (options.private && factsOf(path)?.isFile() !== false) keepOutOfGit(path);
  await writeWhole(path, content, options.private ? 0o600 : undefined);
  if (!options.header && !isSigned(content)) await noteWritten(path);
  return shownPath(path);
}

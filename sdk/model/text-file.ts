import { HealError } from './problem.js';

/** Text as editors save it: UTF-8, or UTF-16 with its byte order mark. */
export function decodeText(bytes: Uint8Array, fileName = 'The file'): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below, like a file with NUL bytes.
  }
  throw new HealError({
    code: 'invalid-file',
    what: `${fileName} could not be read.`,
    why: 'It is not text in UTF-8, nor in UTF-16 with a byte order mark.',
    next: 'Save it again as UTF-8.',
  });
}

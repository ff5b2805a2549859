import { fromBase64 } from '../util/base64.js';
import { kindOfKey } from './secret-values.js';
import { KEYS } from './tokens.js';

/** Binary stores of private keys. */
const KEY_STORE = /\.(p12|pfx|jks|keystore|pk8)$/i;

/** An uploaded file as a step holds it. If there is a key in it, `keep` gets its content and gives the variable for that. */
export function storableFile<File extends { name: string; base64: string }>(
  file: File,
  keep: (kind: string, content: string) => string,
): File | (Omit<File, 'base64'> & { text: string }) {
  const { base64, ...rest } = file;
  const text = new TextDecoder().decode(fromBase64(base64));
  const key = text.match(KEYS)?.[0];
  if (!key && !KEY_STORE.test(file.name)) return file;
  const kind = key ? kindOfKey(key) : 'privateKey';
  return key && !text.includes('\ufffd')
    ? { ...rest, text: keep(kind, text) }
    : { ...file, base64: keep(kind, base64) };
}

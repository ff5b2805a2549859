import { gunzipSync } from 'node:zlib';

/** A file's text for a search: with the captures of results unpacked, and without a report's own script. */
export const unpacked = (text) =>
  text
    .replace(/<script nonce="[^]*/, '')
    .replace(/"capture":"([^"]+)"/g, (_, data) => gunzipSync(Buffer.from(data, 'base64')).toString());

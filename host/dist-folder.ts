import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built files. This module runs from dist/esm/host/. */
export const DIST = fileURLToPath(new URL('../..', import.meta.url));

export const { version: VERSION } = JSON.parse(readFileSync(join(DIST, '../package.json'), 'utf8')) as {
  version: string;
};

import { fileURLToPath } from 'node:url';

/** The built files. This module runs from dist/esm/host/. */
export const DIST = fileURLToPath(new URL('../..', import.meta.url));

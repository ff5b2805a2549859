import type { record } from '@rrweb/record';

/** rrweb's `record`, bound to the given window. scripts/build/rrweb-in-window.mjs makes the module. */
export function recorderFor(window: Window): typeof record;

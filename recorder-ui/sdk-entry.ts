import { fingerprint } from '../sdk/fingerprint/fingerprint.js';
import { resolve, type ResolveOptions } from '../sdk/healing/resolve.js';
import type { Fingerprint } from '../sdk/model/fingerprint.js';

Object.assign(window, {
  heal: {
    fingerprint,
    resolve: async (recorded: Fingerprint, options: Partial<ResolveOptions> = {}) =>
      resolve(recorded, { root: document, ...options }),
  },
});

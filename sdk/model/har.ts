// Apart from the schema, which the injected script does without.
import type { Har, HarEntry } from './har-file.js';

export type { Har, HarEntry };

export const harOf = (entries: HarEntry[], origin: string): Har => ({
  log: { version: '1.2', creator: { name: 'Heal', version: '1' }, _origin: origin, entries },
});

import type { Outcome } from '../model/outcome.js';
import { mapStrings } from '../secrets/redactor.js';

/** A path or a field's name may hold a secret. Ids of steps and hashes are Heal's own. */
export function maskOutcome({ writes, ...rest }: Outcome, redact: (text: string) => string): Outcome {
  const mask = (text: string): string => redact(text).replace(/[^/. ]*•••[^/. ]*/g, '*');
  const masked = writes?.map(({ fixed, ...write }) => ({
    ...mapStrings(write, mask, (key) => /^(step|hash|as|answer|timing)$/.test(key)),
    ...(fixed && { fixed: Object.fromEntries(Object.entries(fixed).filter(([name]) => mask(name) === name)) }),
  }));
  return { ...(masked && { writes: masked }), ...rest };
}

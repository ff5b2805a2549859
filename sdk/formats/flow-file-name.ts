import type { Flow } from '../model/flow.js';

/** A name that every file system takes. */
export function flowFileName({ name }: Pick<Flow, 'name'>): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['flow'];
  const stem = [...words.join('-')].slice(0, 60).join('');
  return `${/^(con|prn|aux|nul|com\d|lpt\d)$/.test(stem) ? `${stem}-flow` : stem}.flow.json`;
}

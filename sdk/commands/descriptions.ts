import { cutShort } from '../secrets/redactor.js';

const MAX_QUOTE_LENGTH = 60;

/** Text as it stands in a step's description. A lone variable needs no quotes. */
export function quote(text: string): string {
  if (/^\$\{[^${}]+\}$/.test(text)) return text;
  const line = [
    ...text
      .slice(0, MAX_QUOTE_LENGTH * 4)
      .replaceAll('$${', () => '${')
      .replace(/\s+/g, ' '),
  ];
  return `'${line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH - 1).join('')}…` : line.join('')}'`;
}

/** What the page shows, for a failure. */
export const excerpt = (text: string): string => JSON.stringify(cutShort(text, 200));

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const chordName = (chord: string): string =>
  chord.replace('ControlOrMeta', 'Ctrl/Cmd').replace(/\+[a-z]$/, (key) => key.toUpperCase());

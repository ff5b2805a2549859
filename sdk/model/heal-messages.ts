import type { Fingerprint } from './fingerprint.js';

const quoted = (label: string, text: string | undefined): string => (text ? `${label} ${JSON.stringify(text)}` : '');

const MARKS: readonly ((fingerprint: Fingerprint) => string)[] = [
  ({ selectors }) => selectors[0]?.value ?? '',
  ({ context }) => quoted('under', context?.section),
  ({ context }) => quoted('in the row', context?.row),
  ({ icon }) => quoted('with the icon', icon),
  ({ drawing }) => quoted('with the drawing', drawing),
  ({ tag, classes }) => [tag, ...(classes?.split(' ') ?? [])].join('.'),
  ({ selectors }) => selectors.at(-1)?.value ?? '',
];

/** What tells `print` from `other`: its best selector, unless a heal has left that as it was. */
export function markOf(fingerprint: Fingerprint, other: Fingerprint): string {
  const mark = MARKS.find((of) => of(fingerprint) && of(other) && of(fingerprint) !== of(other)) ?? MARKS[0];
  return mark?.(fingerprint) ?? '';
}

// Tests make up values that are new in each run. A locator with one is still the same locator.

/** A UUID, a timestamp, or a run of letters and digits that changes between the two at least twice. */
const VARYING =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b(?=[a-z\d]{6})[a-z\d]*(?:\d[a-z]+\d|[a-z]\d+[a-z])[a-z\d]*|\d{6,}/gi;

const isMadeUp = (part: string): boolean => (part.match(/\d/g)?.length ?? 0) > 1;

export const varyingIn = (text: string): string[] => (text.match(VARYING) ?? []).filter(isMadeUp);

export const steady = (text: string): string => text.replace(VARYING, (part) => (isMadeUp(part) ? '*' : part));

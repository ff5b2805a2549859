/** `toLocaleString` would load locale data first, which holds up the first screen. */
export const grouped = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string): string => `${grouped(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${Math.floor(milliseconds / 60_000)} min ${Math.floor(milliseconds / 1000) % 60} s`;
}

export function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)} h ago` : `${count(Math.floor(minutes / 1440), 'day')} ago`;
}

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "setChecked" becomes "Set checked". */
export const inWords = (name: string): string =>
  capitalised(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()).replace(/\burl\b/i, 'URL');

const TIERS = [
  'its main selector',
  'another selector',
  'attributes and text',
  'its place in the page',
  'position and looks',
  'history and navigation',
  'AI',
];

export const foundBy = (tier: number): string => `tier ${tier}, ${TIERS[tier] ?? 'other signals'}`;

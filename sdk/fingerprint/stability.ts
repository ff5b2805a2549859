import { memoised } from './words.js';

function isGibberish(part: string): boolean {
  if (/\d[a-z]|\d{4}/i.test(part) && part.length > 3) return true;
  if (part.length < 5) return false;
  if (/^[a-z][A-Z][^aeiouylrh]/.test(part)) return true;
  const words = part.replace(/\d+$/, '').split(/(?<=[a-z])(?=[A-Z])/);
  if (words.length > 1 && part.length / words.length < 3) return true;
  return words.some(
    (word) =>
      /[^aeiouy\W]{6}|^[^aeiouy\W]{5}$|[A-Z]{2}[a-z]{1,2}$/.test(word.replace(/^[A-Z](?=[a-z])/, 'a')) &&
      !/^[A-Z]+$/.test(word),
  );
}

/** Hashes, UUIDs, timestamps and the ids that frameworks hand out, such as `:r1:`. */
export const isGenerated = memoised(
  (value) => /[:«_][rR][\w]{0,8}[:»]|(^|-)_[rR]_\w+_/.test(value) || value.split(/[^a-z\d]+/i).some(isGibberish),
);

/** An id with any digit may come from a counter, and so name another element on the next load. */
export const isStableId = (id: string): boolean => !!id && id.length <= 60 && !/\d/.test(id) && !isGenerated(id);

const STATE =
  /(^|[-_])(active|activated|selected|current|checked|focus(ed)?|hover(ed|ing)?|pressed|open(ed)?|closed|expanded|collapsed|show(n|ing)?|hidden|visible|disabled|enabled|loading|loaded|dirty|pristine|(un)?touched|(in)?valid|empty|blank|filled|highlight(ed)?|animat\w+|enter|leave|appear|dragging|odd|even|first|last|state)($|[-_])|^(is|has)[-_]/;

/** Names that come and go with hover, focus, validation or position. */
export const isState = memoised((name) => STATE.test(name.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase()));

const UTILITY =
  /[:[\]/!@.]|^-?([mp][trblxyse]?|[whzd]|gap|space|col|row|order|offset|inset|top|left|right|bottom|m(in|ax)-[wh]|size|opacity|duration)-(\d|[a-z]{2}-|(auto|full|px|xs|sm|md|lg|xl|none|flex|block|inline|screen|fit|[xy])\b)|^(text|bg|font|fw|fs|border|rounded|shadow|ring|flex|grid-cols|items|justify|align|self|overflow|cursor|leading|tracking|whitespace|transition|float|pull|position|outline|inline)-|^(flex|grid|block|inline|relative|absolute|fixed|sticky|border|rounded|shadow|transition|truncate|clearfix|underline|uppercase|grow|shrink)$/;
const STYLE_ENGINE = /^(css|sc|jsx|jss|svelte|emotion|astro)(-|\d)/;

/** The classes that say what an element is. A CSS module's `Cart_remove__x7Gq2` gives `Cart_remove`. */
export const meaningfulClasses = memoised((classes): readonly string[] =>
  classes
    .split(/\s+/, 40)
    .map((name) => name.replace(/^(\w+?_[a-z]+)__[\w-]{5}$|^_([a-z]+)_[a-z\d]{5}_\d+$/i, '$1$2'))
    .filter((name) => name.length > 1 && name.length <= 50)
    .filter((name) => !UTILITY.test(name) && !STYLE_ENGINE.test(name) && !isState(name) && !isGenerated(name)),
);

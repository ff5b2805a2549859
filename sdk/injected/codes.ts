import { composedClosest } from '../dom/composed.js';
import { MESSAGE } from '../dom/messages.js';
import { PRIVATE_SELECTOR } from '../dom/private-fields.js';
import type { Code } from '../model/code.js';
import { isOnShow, NO_CONTENT, piecesIn, rootsOf } from './text-pieces.js';

const MAX_CODES = 5000;
const MAX_LENGTH = 64;
/** With what joins it to more, so that a part of a price, a time or an address is not taken for a whole. */
const WORD = /[#\p{Sc}]?[\p{L}\d_][\p{L}\d_.,:/@+-]*(?:%|\s?\p{Sc})?/gu;

const isCode = (word: string): boolean =>
  word.length <= MAX_LENGTH && /^[\w-]+$/.test(word) && /\d|^[A-Z_-]{5,}$/.test(word) && !/^\d{4}-\d\d-\d\d/.test(word);

function codesInUrl({ pathname, search, hash }: Location): Code[] {
  const parts = `${pathname}${search}${hash}`.split(/[/?&=#]+/);
  return parts.flatMap((value, at) =>
    isCode(value) ? { value, in: 'url', after: parts[at - 1]?.replace(/.*\d.*/, '*') } : [],
  );
}

/** A heading counts as a message: it says what the page is about. */
export function readCodes({ document, location }: Window): Code[] {
  const pieces = rootsOf(document)
    .flatMap(piecesIn)
    .filter((piece) => /\d|[A-Z]{5}/.test(piece.text) && isOnShow(piece))
    .filter(({ holder }) => !composedClosest(holder, `${NO_CONTENT}, ${PRIVATE_SELECTOR}`));
  const inText = pieces.slice(0, MAX_CODES).flatMap(({ text, holder }) =>
    (text.match(WORD) ?? []).flatMap((word): Code | [] => {
      const value = word.replace(/^#|[.,:]$/g, '');
      if (!isCode(value)) return [];
      const place = composedClosest(holder, `${MESSAGE}, h1, h2, h3`) ? 'message' : 'page';
      return { value, in: place, ...(word.startsWith('#') && { after: '#' }) };
    }),
  );
  return [...codesInUrl(location), ...inText.slice(0, MAX_CODES)];
}

import { wrapsControl } from '../fingerprint/kind.js';
import { codeWordsOf, hashedContent, listOf, memoised, overlap } from '../fingerprint/words.js';
import { countsSiblings, matchesOf } from './by-selector.js';
import { distanceToKey } from './row-filter.js';
import { canStandIn, showsAsValue, type Search } from './search.js';
import { codeHints, spokenHints } from './code-words.js';
import { textSimilarity, textsOf } from './signals/text.js';
import { spelledOut, stem } from './meaning.js';
import { SHORTLIST_SIZE } from './weights.js';

/** On a page this large, only the elements near the row's key are looked at. */
const LARGE_PAGE = 1500;

/** The elements worth judging: a rough, quick score of the whole page, plus whatever a selector still matches. */
export function nominate(search: Search, inPlace: Element | undefined): Element[] {
  const { recorded, reader, label } = search;
  const texts = textsOf(recorded);
  const hints = [...codeHints(recorded), ...spokenHints(recorded)];
  const attributes = Object.entries(recorded.attributes ?? {}).filter(([name]) => name !== 'type');
  const isControl = recorded.kind !== 'plain' && recorded.kind !== 'region';
  const blind = search.ignoreText || recorded.kind === 'region';
  const href = recorded.attributes?.href;
  const parentTag = listOf(recorded.context?.path)[0];

  const byCode = memoised((code) => overlap(hints, codeWordsOf(code).map(stem)));
  const byLabel = memoised((now) => {
    if (!now || !label) return now === label ? 1 : 2 * byCode(spelledOut(now));
    return 4 * Math.max(...texts.map((before) => textSimilarity(before, now))) + Number(now === label) + byCode(now);
  });
  const byContent = (element: Element): number =>
    recorded.content && element.firstElementChild
      ? 4 * overlap(listOf(recorded.content), listOf(hashedContent(reader.textOf(element))))
      : 0;
  const byUrl = (element: Element): number => {
    const [before, now] = [recorded.attributes?.href ?? recorded.navigation?.leadsTo, element.getAttribute('href')];
    return before && now
      ? 3 * overlap(codeWordsOf(before.replace(/\?.*/, '')), codeWordsOf(now.replace(/^\w+:|\?.*/g, '')))
      : 0;
  };

  const scored: { element: Element; score: number }[] = [];
  for (const element of reader.elements) {
    const rowDistance = recorded.context?.rowKey ? distanceToKey(search, element) : undefined;
    if (rowDistance === Infinity && reader.elements.length > LARGE_PAGE && !(href && element.hasAttribute('href')))
      continue;
    const kind = reader.kindOf(element);
    if (!canStandIn(search, element)) continue;
    // A link or button stands for its parts; a composite, such as a combobox with tags, may hold controls of its own.
    const control = reader.controlOf(element) ?? element;
    if (control !== element && isControl && !recorded.part && /^(a|button)$/.test(control.localName)) continue;
    if (isControl && kind === 'plain' && wrapsControl(element)) continue;

    let score = blind ? byContent(element) : byLabel(showsAsValue(search, element) ? label : reader.labelOf(element));
    if (kind === recorded.kind) score += isControl ? 1 : 0.3;
    if (element.localName === recorded.tag) score += element.parentElement?.localName === parentTag ? 0.8 : 0.5;
    if (element.hasAttributes()) {
      score +=
        2 * byCode(`${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`) + byUrl(element);
      for (const [name, value] of attributes) if (element.getAttribute(name) === value) score += 2;
    }
    if (!label && element.firstElementChild) {
      const { icon, drawing } = kind === recorded.kind && isControl ? reader.identityOf(element) : {};
      if (icon) score += 2 * byCode(icon);
      if (drawing && drawing === recorded.drawing) score += 3;
    }
    if (rowDistance !== undefined) score += 3 * 0.8 ** rowDistance;
    if (score > 0) scored.push({ element, score });
  }

  const selected = recorded.selectors
    .filter((selector) => selector.kind !== 'xpath' && !countsSiblings(selector))
    .flatMap((selector) => matchesOf(selector, search).slice(0, 3));
  const best = scored.sort((a, b) => b.score - a.score);
  // Equal scores are not cut short, within reason: the judge may see what tells those elements apart.
  const bar = best[0]?.score;
  const chosen = best.filter(
    ({ score }, index) => index < SHORTLIST_SIZE || (score === bar && index < SHORTLIST_SIZE * 5),
  );
  const nominees = new Set([...chosen.map(({ element }) => element), ...selected, ...(inPlace ? [inPlace] : [])]);
  return reader.elements.filter((element) => nominees.has(element));
}

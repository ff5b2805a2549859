import { isFieldKind } from '../../fingerprint/kind.js';
import { hashedContent, hashedText, listOf, overlap } from '../../fingerprint/words.js';
import { fitsOf } from '../look-alike-fit.js';
import { isUnnamed } from '../search.js';
import type { Signal } from './signal.js';
import { textSimilarity } from './text.js';

export const structure: Signal = (comparison, candidate) => {
  const { recorded, inPlace, ignoreText, onlyUnnamed, onlyOfTag, reader, isSectionGone } = comparison;
  const label = isUnnamed(comparison) ? '' : comparison.label;
  const [before, now] = [recorded.context ?? {}, candidate.context];
  const shared = (key: 'before' | 'after' | 'rowWords' | 'ancestors'): number =>
    overlap(listOf(before[key]), listOf(now[key]));
  const section = textSimilarity(before.section, now.section);
  // A label may be tied to its field in one version and merely stand beside it in the other.
  const isField = isFieldKind(recorded.kind);
  const caption = Math.max(
    textSimilarity(before.caption, now.caption),
    isField && !label ? textSimilarity(before.caption, candidate.label) : 0,
    isField && !candidate.label ? textSimilarity(label, now.caption) : 0,
  );
  const unnamed = !label || (isField && !candidate.label);
  // A row, a caption or a container names an element only together with what sort of element it is.
  const { kind, tag, classes } = candidate.identity;
  const isSameSort =
    recorded.kind === 'plain' || recorded.kind === 'region'
      ? kind === 'plain' &&
        (ignoreText
          ? recorded.tag === tag || !!reader.textOf(candidate.element)
          : recorded.classes && recorded.kind === 'plain'
            ? recorded.classes === classes
            : recorded.tag === tag)
      : recorded.kind === kind || (isField && kind !== 'plain' && (recorded.kind === 'choice' || !!recorded.opensList));

  // A box in a table has a name only for screen readers.
  const goesByRow =
    unnamed || (recorded.kind === 'toggle' && label === recorded.attributes?.['aria-label'] && !recorded.text);
  // A row that became a card has its key for a heading.
  const isCardTitle =
    !!now.section && before.section !== before.row && !!before.rowKey?.includes(hashedText(now.section));
  const otherSection = !!before.section && !!now.section && section < 0.5 && !isCardTitle;
  const isSameMarkup = (before.path ?? '') === now.path && (recorded.classes ?? '') === classes;
  const inRow = !!before.rowKey && candidate.isInRow(before);
  // A row's text may have moved from before the control to after it.
  const isRowText = inRow && before.caption === before.row;
  const otherCaption = unnamed && !isRowText && !!before.caption && !!now.caption && caption < 0.5;
  const nearest = (words?: string): string[] => listOf(words).slice(0, 6);
  const container = overlap(nearest(before.ancestors), nearest(now.ancestors));
  const fits = fitsOf(recorded, candidate);
  const lead = Math.min(1, ...fits.map((fit) => fit.target - fit.lookAlike));

  return {
    sameRow: inRow && !(goesByRow && isSameSort),
    knownByRow: inRow && goesByRow && isSameSort,
    // A row and a column name one cell, however the record is drawn.
    sameCell:
      inRow && unnamed && isSameSort && caption === 1 && recorded.tag === 'td' && !candidate.element.childElementCount,
    otherRow: !!before.rowKey && !inRow,
    knownByContainer: !label && isField && isSameSort && container ** 2,
    onlyOfItsKind: !label && isField && !recorded.namesakes && candidate === onlyUnnamed && !otherCaption,
    onlyOfItsTag: isField && candidate === onlyOfTag,
    sameContent:
      !!recorded.content && overlap(listOf(recorded.content), listOf(hashedContent(reader.textOf(candidate.element)))),
    sameSurroundings: shared('rowWords'),
    sameSection: section,
    otherSection,
    // The same markup amid other words is the next step of a wizard, or another dialog. A redesign changes markup too.
    otherScreen: otherSection && isSameMarkup && shared('rowWords') < 0.5 && isSectionGone(),
    sameCaption: !(unnamed && isSameSort) && caption,
    knownByCaption: unnamed && isSameSort && caption,
    otherCaption,
    sameNeighbours: (shared('before') + shared('after')) / 2,
    sameAncestors: shared('ancestors'),
    samePlace: candidate.element === inPlace,
    unlikeLookAlikes: fits.length && Math.max(0, lead),
    likeLookAlike: Math.max(0, -lead),
    hadNamesakes: !!label && !!recorded.namesakes && !before.rowKey,
  };
};

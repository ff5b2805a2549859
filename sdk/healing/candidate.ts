import { composedContains, lineage } from '../dom/composed.js';
import { boxOf } from '../dom/visibility.js';
import { readContext } from '../fingerprint/context.js';
import { opensList, readExtras } from '../fingerprint/extras.js';
import { wrapsControl } from '../fingerprint/kind.js';
import { hashedMarkup } from '../fingerprint/look-alikes.js';
import { isOnPage, readLooks } from '../fingerprint/looks.js';
import { marksOf } from '../fingerprint/marks.js';
import { labelOf, type Reader } from '../fingerprint/reader.js';
import { textsIn } from '../fingerprint/row-key.js';
import { rowOf, type Row } from '../fingerprint/row.js';
import type { Context, Fingerprint, Identity, Looks } from '../model/fingerprint.js';
import { showsAsValue, withoutText, type Search } from './search.js';

const isNested = (a: Element, b: Element): boolean => composedContains(a, b) || composedContains(b, a);

/** Whether it is the placeholder or the value that a widget draws beside its own field. */
const liesOn = (drawn: Element, field: Element): boolean =>
  !wrapsControl(drawn) &&
  lineage(field)
    .slice(1, 3)
    .some((widget) => widget.contains(drawn) && boxOf(widget).height <= boxOf(field).height + 16) &&
  !drawn.matches('label');

/** An element of today's page. Each part is read when a check first asks for it. */
export class Candidate {
  readonly identity: Identity;
  readonly label: string;
  readonly #reader: Reader;
  #extended: Identity | undefined;
  #row: Row | undefined;
  #context: Context | undefined;
  #looks: Looks | undefined;
  #marks: Set<string> | undefined;
  #shown: boolean | undefined;

  constructor(
    readonly element: Element,
    search: Search,
  ) {
    const { reader, ignoreText, recorded } = search;
    const identity = reader.identityOf(element);
    if (ignoreText) this.identity = withoutText(identity);
    else if (showsAsValue(search, element))
      this.identity = { ...identity, kind: recorded.kind, name: '', text: recorded.text };
    else this.identity = recorded.kind === 'region' ? { ...identity, text: '' } : identity;
    this.label = labelOf(this.identity);
    this.#reader = reader;
  }

  /** Its identity with the extras that a heal goes by. */
  get extended(): Identity {
    return (this.#extended ??= { ...this.identity, ...readExtras(this.element, this.#reader) });
  }

  get row(): Row {
    return (this.#row ??= rowOf(this.element, this.#reader));
  }

  get context(): Context {
    return (this.#context ??= readContext(this.element, this.row, this.#reader));
  }

  get looks(): Looks {
    // The options of the list that a step has just pressed are on show, though in no window of the page's.
    return (this.#looks ??= readLooks(this.element.closest('select:focus') ?? this.element));
  }

  get marks(): Set<string> {
    return (this.#marks ??= marksOf(this.identity, this.context));
  }

  get shown(): boolean {
    return (this.#shown ??= isOnPage(this.element));
  }

  /** Whether it takes up room, or is a box that hides behind its label. */
  get isOnShow(): boolean {
    const [, , width, height] = this.looks.box ?? [];
    return (!!width && !!height) || this.identity.kind === 'toggle';
  }

  /** The words of a label that is tied to it. An `aria-label` takes their place in its name, but not on the screen. */
  get shownLabel(): string {
    const labels = this.#reader.labelsOf(this.#reader.controlOf(this.element) ?? this.element);
    return labels.map((label) => this.#reader.textOf(label)).find((text) => /[\p{L}\p{N}]/u.test(text)) ?? '';
  }

  /** Whether its markup is that of another element that was there at recording. */
  hasKnownMarkup({ others = '' }: Fingerprint): boolean {
    return others.includes(hashedMarkup(this.identity));
  }

  /** Whether its row has the texts that told the recorded row from the others. */
  isInRow({ rowKey = [], rowReach = 1 }: Context = {}): boolean {
    const { itemReach = 0, siblingReach = Infinity, pieces } = this.row;
    // New markup may add a layer of text. But a text that introduces the element is its own row's, and ends it.
    const isIntroduced = pieces.some(
      ({ reach, source, precedes }) => reach <= rowReach && precedes && source !== 'control',
    );
    const isEnded = isIntroduced || siblingReach <= rowReach + 1;
    const texts = textsIn(this.row, itemReach >= rowReach ? itemReach : rowReach + (isEnded ? 0 : 1));
    return rowKey.every((text) => texts.has(text));
  }

  /** Whether acting on either does the same: two parts of one control, or a wrapper and all that it holds. */
  isOneWith(other: Candidate): boolean {
    const [mine, theirs] = [this.#reader.controlOf(this.element), this.#reader.controlOf(other.element)];
    // An option may hold a link that fills it.
    if (mine && theirs)
      return (
        mine === theirs ||
        (isNested(mine, theirs) && !!this.identity.text && this.identity.text === other.identity.text)
      );
    const [field, drawn] = mine ? [this, other] : [other, this];
    if (opensList(field.element) && liesOn(drawn.element, field.element)) return true;
    return (
      isNested(this.element, other.element) &&
      (this.identity.text === other.identity.text || this.label === other.label)
    );
  }

  /** A few words that identify it to a person. */
  describe(): string {
    const { role, tag } = this.identity;
    const label = this.#reader.labelOf(this.element).slice(0, 60);
    const inRow = this.row.pieces.find((piece) => piece.reach <= (this.row.itemReach ?? 0) && !piece.isPrivate);
    const { section } = this.context;
    const place = inRow ? ` in the row "${inRow.text}"` : section ? ` under "${section}"` : '';
    return `${role ?? `<${tag}>`}${label && ` "${label}"`}${place}`;
  }
}

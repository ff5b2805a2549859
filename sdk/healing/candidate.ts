import { composedContains } from '../dom/composed.js';
import { isRendered } from '../dom/tree.js';
import { readContext } from '../fingerprint/context.js';
import { hashedMarkup } from '../fingerprint/look-alikes.js';
import { readLooks } from '../fingerprint/looks.js';
import { marksOf } from '../fingerprint/marks.js';
import { labelOf, type Reader } from '../fingerprint/reader.js';
import { textsIn } from '../fingerprint/row-key.js';
import { rowOf, type Row } from '../fingerprint/row.js';
import type { Context, Fingerprint, Identity, Looks } from '../model/fingerprint.js';
import { withoutText, type Search } from './search.js';

/** An element of today's page. Each part is read when a check first asks for it. */
export class Candidate {
  readonly identity: Identity;
  readonly label: string;
  readonly #reader: Reader;
  #row: Row | undefined;
  #context: Context | undefined;
  #looks: Looks | undefined;
  #marks: Set<string> | undefined;
  #shown: boolean | undefined;

  constructor(
    readonly element: Element,
    { reader, ignoreText, recorded }: Search,
  ) {
    const identity = reader.identityOf(element);
    if (ignoreText) this.identity = withoutText(identity);
    else this.identity = recorded.kind === 'region' ? { ...identity, text: '' } : identity;
    this.label = labelOf(this.identity);
    this.#reader = reader;
  }

  get row(): Row {
    return (this.#row ??= rowOf(this.element, this.#reader));
  }

  get context(): Context {
    return (this.#context ??= readContext(this.element, this.row, this.#reader));
  }

  get looks(): Looks {
    return (this.#looks ??= readLooks(this.element));
  }

  get marks(): Set<string> {
    return (this.#marks ??= marksOf(this.identity, this.context));
  }

  get shown(): boolean {
    return (this.#shown ??= isRendered(this.element));
  }

  /** Whether its markup is that of another element that was there at recording. */
  hasKnownMarkup({ others = '' }: Fingerprint): boolean {
    return others.includes(hashedMarkup(this.identity));
  }

  /** Whether its row has the texts that told the recorded row from the others. */
  isInRow({ rowKey = [], rowReach = 1 }: Context = {}): boolean {
    const { itemReach = 0, pieces } = this.row;
    // New markup may add a layer of text. But a text that introduces the element is its own row's, and ends it.
    const isIntroduced = pieces.some(
      ({ reach, source, precedes }) => reach <= rowReach && precedes && source !== 'control',
    );
    const texts = textsIn(this.row, itemReach >= rowReach ? itemReach : rowReach + (isIntroduced ? 0 : 1));
    return rowKey.every((text) => texts.has(text));
  }

  /** Whether acting on either does the same: two parts of one control, or a wrapper and all that it holds. */
  isOneWith(other: Candidate): boolean {
    const [mine, theirs] = [this.#reader.controlOf(this.element), this.#reader.controlOf(other.element)];
    if (mine && theirs) return mine === theirs;
    const nested = composedContains(this.element, other.element) || composedContains(other.element, this.element);
    return nested && (this.identity.text === other.identity.text || this.label === other.label);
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

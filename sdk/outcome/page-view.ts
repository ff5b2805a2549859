// What is read of a page for an outcome, as plain data.

/** By the hash of a text: for each row that has that text, the hashes of its words. A number starts with `#`. */
export type Rows = Record<string, string[] | undefined>;

/** A row and its neighbours. */
export interface ListView {
  rows: Rows;
  /** Hashes of the values in its markup that no neighbour has, and of theirs. */
  ids: string[];
  otherIds: string[];
}

export interface PageQuery {
  typed: string[];
  /** Hashes. */
  rows: string[];
  texts?: boolean | 'in any cut';
}

export interface PageView {
  /** How often each typed text shows outside fields and passing messages. */
  counts: Record<string, number | undefined>;
  rows: Rows;
  /** The hash of each short text on show, with repeats. */
  texts?: string[];
}

export interface ControlQuery {
  /** What the step types or chooses. */
  texts: string[];
  /** For a tick. */
  checked?: boolean | undefined;
  rowKey?: string | undefined;
  isInRow?: boolean;
  numbers?: boolean | undefined;
}

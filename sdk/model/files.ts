/** Where commands keep files. A host's is its working folder; a page's lasts as long as the tab. */
export interface Files {
  /** Throws a `HealError` for a file that is missing, too large or out of bounds. */
  read(path: string): Promise<Uint8Array>;
  /** Returns the path to show the user. A `private` file can hold credentials: only its owner may read it, and git ignores it. */
  write(path: string, content: Uint8Array | string, options?: { private?: boolean }): Promise<string>;
  /** The path as a flow holds it, so that it works on another machine. */
  portable?(path: string): string;
}

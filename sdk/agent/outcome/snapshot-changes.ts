// What is new in a snapshot, and what has gone. A ref outlasts a re-render, so a new ref alone is no news.

interface Line {
  /** As it is written, without its indent. */
  text: string;
  ref: string | undefined;
  role: string;
  /** Its name, or else its text, escaped as in quotes. A field's value is neither. */
  words: string;
  /** Without the ref and the focus. */
  says: string;
  /** What it says, and under which named lines. */
  place: string;
  /** The same, with all that is below it. */
  whole: string;
  size: number;
  children: Line[];
}

export interface SnapshotChanges {
  /** Lines of the new snapshot, with those that they stand under. */
  shown: string[];
  /** The outermost things that are no longer there. */
  gone: string[];
}

/** Only a ref outside the name's quotes and before the text is one. */
const HEAD = /^- '?([a-z-]+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)/;
/** Like a ref's signature, a control in one of these belongs to what the row says. */
const ROW = /^- '?(row|listitem)\b/;
const ITEM = /^- (row|listitem|article|dialog|alertdialog|alert|status|menu|listbox|iframe)$/;
const FIELD = /^(textbox|searchbox|combobox|spinbutton|slider)$/;
/** With no name, state or text of their own. */
const STRUCTURE =
  /^- (generic|paragraph|group|form|main|banner|contentinfo|navigation|list|listitem|table|rowgroup|row|cell|rowheader|columnheader|article|tabpanel)$/;
const MAX_WHOLE_ROW = 15;
const MAX_LABEL_LENGTH = 60;

const thingOf = ({ role, words }: Line): string => `${role} ${words}`;
const isProperty = ({ text }: Line): boolean => text.startsWith('- /');
const isWrapper = ({ says }: Line): boolean => STRUCTURE.test(says);

function parse(snapshot: string): { roots: Line[]; all: Line[] } {
  const [roots, all, path]: [Line[], Line[], { line: Line; names: string }[]] = [[], [], []];
  for (const written of snapshot ? snapshot.split('\n') : []) {
    const text = written.trimStart();
    const [head = '', role = '', name = '', marks = ''] = HEAD.exec(text) ?? [];
    const says = (
      head.slice(0, head.length - marks.length) +
      marks.replace(/ \[(ref=\w+|active)\]/g, '') +
      text.slice(head.length)
    ).replace(/:$/, '');
    path.length = Math.min(path.length, (written.length - text.length) / 2);
    const { line: parent, names = '' } = path.at(-1) ?? {};
    const rest = text.slice(head.length).replace(/^'?:? ?/, '');
    const isValue = !role || FIELD.test(role) || (role === 'text' && FIELD.test(parent?.role ?? ''));
    const words =
      name || isValue ? name.slice(1, -1) : (rest.startsWith('"') ? rest : JSON.stringify(rest)).slice(1, -1);
    const line: Line = {
      text,
      role: role === 'generic' ? 'text' : role,
      words,
      ref: /\[ref=(\w+)\]/.exec(marks)?.[1],
      says,
      place: names + says,
      whole: '',
      size: 1,
      children: [],
    };
    (parent?.children ?? roots).push(line);
    all.push(line);
    path.push({ line, names: name ? `${names}${role} ${name.slice(0, MAX_LABEL_LENGTH)}\n` : names });
  }
  return { roots, all };
}

function countsOf(keys: readonly string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}

/** `numbers` gives equal parts of both snapshots one short key. */
function read(snapshot: string, numbers: Map<string, string>) {
  const { roots, all } = parse(snapshot);
  for (const line of all.toReversed()) {
    const key = `${line.place}\n${line.children.map(({ whole }) => whole).join()}`;
    if (!numbers.has(key)) numbers.set(key, String(numbers.size));
    line.whole = numbers.get(key) ?? '';
    line.size += line.children.reduce((sum, { size }) => sum + size, 0);
  }
  const byRef = new Map(all.flatMap((line) => (line.ref ? [[line.ref, line] as const] : [])));
  return {
    roots,
    byRef,
    wholes: countsOf(all.map(({ whole }) => whole)),
    places: countsOf(all.map(({ place }) => place)),
    things: countsOf(all.map(thingOf)),
  };
}

type Page = ReturnType<typeof read>;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const inFull = (line: Line): string[] => [line.text, ...indented(line.children.flatMap(inFull))];

const allIn = (line: Line): Line[] => line.children.flatMap((child) => [child, ...allIn(child)]);

/** Tells which of several cards or rows a change is in. */
const titleOf = (item: Line): Line | undefined =>
  allIn(item).find(({ role }) => /^(heading|rowheader|cell)$/.test(role));

function newLines(line: Line, before: Page, now: Page): string[] {
  const { whole, place, ref, children } = line;
  const same = ref ? before.byRef.get(ref) : undefined;
  if (same?.whole === whole) return [];
  // Of several look-alikes, nobody can tell by the old refs which is which.
  if (before.wholes(whole) >= now.wholes(whole) && (!ref || before.wholes(whole) === 1 || isText(line))) return [];
  if (ROW.test(line.text) && line.size <= MAX_WHOLE_ROW && !before.wholes(whole)) return inFull(line);
  const isKnown = same
    ? same.says === line.says
    : !!children.length && before.places(place) === 1 && now.places(place) === 1;
  const parts = children
    .map((child) => (isProperty(child) && !isKnown ? [child.text] : newLines(child, before, now)))
    .filter(({ length }) => length);
  const inner = parts.flat();
  if (!inner.length) return isKnown || (isWrapper(line) && children.length) ? [] : [line.text.replace(/:$/, '')];
  const title = ITEM.test(line.says) ? titleOf(line)?.text.replace(/:$/, '') : undefined;
  if (title && !inner.some((one) => one.trimStart().startsWith(title))) inner.unshift(title);
  // A line without a name says only what belongs together.
  return (line.says === '- generic' || (isWrapper(line) && !ITEM.test(line.says))) && parts.length === 1
    ? inner
    : [line.text, ...indented(inner)];
}

/** Nothing that an agent would act on by its ref. */
const isText = ({ says, children }: Line): boolean =>
  !children.length && /^- (generic|paragraph|cell|columnheader|strong|emphasis|separator)(:|$| ")/.test(says);

function labelOf(line: Line): string {
  const wordsIn = ({ words, children }: Line): string => words || (children.map(wordsIn).find(Boolean) ?? '');
  const words = wordsIn(line);
  const shown = words.length > MAX_LABEL_LENGTH ? `${words.slice(0, MAX_LABEL_LENGTH).replace(/\\+$/, '')}…` : words;
  return words && `${line.role} "${shown}"`;
}

function goneFrom(lines: readonly Line[], before: Page, now: Page): string[] {
  // A line whose ref is still there has only changed.
  const stays = ({ ref }: Line): boolean => !!ref && now.byRef.has(ref);
  const isRarer = (line: Line): boolean => !line.words || now.things(thingOf(line)) < before.things(thingOf(line));
  const isLost = (line: Line): boolean => {
    const all = [line, ...allIn(line)];
    if (all.some(stays)) return false;
    // What has taken its place may have the same buttons.
    const title = line.words ? line : ITEM.test(line.says) && titleOf(line);
    return all.every(isRarer) || (!!title && !now.things(thingOf(title)));
  };
  return lines.flatMap((line) => {
    if (now.wholes(line.whole) >= before.wholes(line.whole)) return [];
    const label = isLost(line) && labelOf(line);
    return label ? [label] : goneFrom(line.children, before, now);
  });
}

function brief(line: Line): string[] {
  const isNamedLink = line.role === 'link' && !!line.words;
  const parts = line.children.filter(({ text }) => !(isNamedLink && text.startsWith('- /url:'))).map(brief);
  const inner = parts.flat();
  if (!inner.length) return [line.text.replace(/:$/, '')];
  if (!isWrapper(line) || ITEM.test(line.says)) return [line.text, ...indented(inner)];
  // Bare text has no ref of its own.
  if (inner.some((one) => one.startsWith('- text:'))) return [line.text, ...indented(inner)];
  return parts.length === 1 ? inner : [`${line.says}:`, ...indented(inner)];
}

/** For a snapshot that nobody asked for: without the URLs of named links, and the wrappers that only nest. */
export const inBrief = (snapshot: string): string => parse(snapshot).roots.flatMap(brief).join('\n');

export function snapshotChanges(earlier: string, later: string): SnapshotChanges {
  const numbers = new Map<string, string>();
  const [before, now] = [read(earlier, numbers), read(later, numbers)];
  return { shown: now.roots.flatMap((line) => newLines(line, before, now)), gone: goneFrom(before.roots, before, now) };
}

import { documentOf, isFrame } from '../../dom/frames.js';
import { nameOf } from '../../dom/name.js';
import { roleOf } from '../../dom/role.js';
import { visibleTextOf } from '../../dom/text.js';
import { nextRefNumber, numberRefsFrom, fingerprintSoon, refFor } from '../../locate/refs.js';
import { shortened } from './shortened.js';
import { Signatures } from '../../locate/ref-signatures.js';
import { TreeReader, type AriaNode, type Content } from './tree.js';

export interface SnapshotOptions {
  firstRef: number;
  /** The ref of the frame, in a page of another origin. */
  prefix: string;
  depth?: number | undefined;
  boxes?: boolean | undefined;
}

export interface Snapshot {
  lines: string[];
  nextRef: number;
  isCut: boolean;
  /** Frames of other origins, and the line of each. */
  closedFrames: { ref: string; line: number }[];
}

const MAX_TEXT_LENGTH = 2000;
const NOT_PLAIN_YAML =
  /^[-?:,[\]{}#&*!|>'"%@`\s]|:(\s|$)|\s#|[{}\p{Cc}]|^(y|n|yes|no|true|false|on|off|null|~|[+.\d][\d._eE+-]*)$/iu;

/** A page's text must not pass for a line or a ref of the snapshot. */
const scalar = (text: string): string =>
  NOT_PLAIN_YAML.test(text) || text.includes('[ref=')
    ? JSON.stringify(shortened(text, MAX_TEXT_LENGTH))
    : shortened(text, MAX_TEXT_LENGTH);

const key = (line: string): string => (/:(\s|$)|\s#|[{}]/.test(line) ? `'${line.replaceAll("'", "''")}'` : line);

function boxText(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `box=${[x, y, width, height].map(Math.round).join()}`;
}

/** What an element shows, in the YAML notation of Playwright's snapshots. */
export function snapshot(root: Element, { firstRef, prefix, depth = Infinity, boxes }: SnapshotOptions): Snapshot {
  numberRefsFrom(firstRef);
  const signatures = new Signatures();
  const reader = new TreeReader(signatures);
  const lines: string[] = [];
  const closedFrames: Snapshot['closedFrames'] = [];
  const referred: Element[] = [];

  function headOf({ element, role, name, states, pointer }: AriaNode): string {
    const ref = element.localName !== 'option' && prefix + refFor(element, signatures.of(element));
    if (ref) referred.push(element);
    if (ref && isFrame(element) && !documentOf(element.contentWindow)) closedFrames.push({ ref, line: lines.length });
    const marks = [...states, ref && `ref=${ref}`, pointer && 'cursor=pointer', boxes && ref && boxText(element)];
    const words = [/^[a-z-]+$/.test(role) ? role : 'generic', name && JSON.stringify(shortened(name, MAX_TEXT_LENGTH))];
    return key([...words, ...marks.map((mark) => mark && `[${mark}]`)].filter(Boolean).join(' '));
  }

  function write(content: Content, level: number): void {
    const start = `${'  '.repeat(level)}- `;
    if (typeof content === 'string') return void lines.push(`${start}text: ${scalar(content)}`);
    const head = start + headOf(content);
    const properties = Object.entries(content.properties);
    const [only, second] = content.children;
    if (typeof only === 'string' && !second && !properties.length) return void lines.push(`${head}: ${scalar(only)}`);
    const children = level < depth ? content.children : [];
    lines.push(children.length || properties.length ? `${head}:` : head);
    for (const [name, value] of properties) lines.push(`  ${start}/${name}: ${scalar(value)}`);
    for (const child of children) write(child, level + 1);
  }

  const top = root === root.ownerDocument.documentElement ? (root.ownerDocument.body ?? root) : root;
  for (const content of reader.read(top)) write(content, 0);
  fingerprintSoon(referred);
  return { lines, nextRef: nextRefNumber(), isCut: reader.isCut, closedFrames };
}

/** A ref for one element. */
export function identify(
  element: Element,
  firstRef: number,
): { ref: string; role: string; name: string; tag: string; nextRef: number } {
  numberRefsFrom(firstRef);
  const ref = refFor(element, new Signatures().of(element));
  fingerprintSoon([element]);
  const name = nameOf(element) || shortened(visibleTextOf(element), 100);
  return { ref, role: roleOf(element) ?? 'generic', name, tag: element.localName, nextRef: nextRefNumber() };
}

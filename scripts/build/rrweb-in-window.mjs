// rrweb records the window whose globals it sees. This wraps its source in a function that takes those globals from any
// same-origin window, so that a capture holds the app alone and not the runner page around it. Loading rrweb into the
// app's page would do that too, but a strict Content Security Policy forbids it.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { inProject } from '../project.mjs';

const EDITS = [
  ['export { record };', 'return record;'],
  // A style attribute violates a strict policy, even in a scratch document; the CSSOM does not.
  ['old.setAttribute("style", m.oldValue)', 'old.style.cssText = m.oldValue'],
  // As `ownedBy` in sdk/dom/patch.ts does for our own observers.
  ['new ObserverCtor(', '((callback) => new ObserverCtor(window.Function.prototype.call.bind(callback, null)))('],
  // Its block selector does not reach into shadow roots, and Heal's toolbar is in one.
  [
    'addShadowRoot(shadowRoot, doc) {',
    'addShadowRoot(shadowRoot, doc) { if (shadowRoot.host.localName === "heal-ui") return;',
  ],
];
const DOM_CLASSES = /\b(HTML\w*Element|CSS[A-Z]\w+|Element|Node|ShadowRoot|Document|MouseEvent|DragEvent)\b/g;

/** Writes the module that package.json names `#rrweb-in-window`. */
export async function writeRrwebInWindow() {
  const folder = dirname(createRequire(import.meta.url).resolve('@rrweb/record'));
  const source = await readFile(join(folder, 'record.js'), 'utf8');
  if (/^import /m.test(source) || EDITS.some(([before]) => source.split(before).length !== 2)) {
    throw new Error('@rrweb/record has changed where Heal edits it. Adapt scripts/build/rrweb-in-window.mjs.');
  }
  const globals = ['document', 'location', ...new Set(source.match(DOM_CLASSES))];
  const body = EDITS.reduce((text, [before, after]) => text.replace(before, after), source).replace(
    /^\/\/# sourceMappingURL=.*$/m,
    '',
  );
  const module = [
    '// Generated from @rrweb/record (MIT licence, copyright the rrweb contributors).',
    'export function recorderFor(window) {',
    `const { ${globals.join(', ')} } = window;`,
    `return (() => {\n${body}\n})();`,
    '}\n',
  ];
  const file = inProject('dist/rrweb-in-window.js');
  // Another test run may be reading it.
  if ((await readFile(file, 'utf8').catch(() => '')) === module.join('\n')) return;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, module.join('\n'));
}

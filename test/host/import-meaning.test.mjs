// An imported step does what it did in the tool that it comes from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importFile } from '../../scripts/built/sdk.mjs';
import { sideProject } from '../support/selenium.mjs';
import { failuresOf, runWithRealInput } from './support/flows.mjs';
import { startSite } from './support/site.mjs';

const other = await startSite({ '/card': '<input id=number oninput="top.postMessage(this.value, `*`)">' });
const site = await startSite({
  '/sizes':
    '<select id=size><option value=s>Small<option value=m>10&nbsp;cm (approx.)<option value=l>A&nbsp; B</select>',
  '/pay': `<input id=who><iframe src="${other.origin}/card?session=1"></iframe>
    <button onclick="window.open('${other.origin}/card')">Wallet</button><script>onmessage = ({ data }) => (document.title = data)</script>`,
  '/dialog': `<button onclick="document.title = 'other'">close</button>
    <button style="text-transform: uppercase" onclick="document.title = 'closed'">Close</button>`,
  '/list': '<a href="/orders/8152?from=list">Order</a><a href="/error">Broken</a>',
  '/orders/8152': 'Order',
  '/error': 'Oh',
});

const read = (data) => importFile(Buffer.from(JSON.stringify(data)), 'file');
const run = async ({ flows: [flow] }) => failuresOf(await runWithRealInput(flow, site));
const side = (rows, version = '2.0') => read(sideProject({ Test: [['open', '/sizes'], ...rows] }, { version }));
const recording = (path, ...steps) =>
  read({ title: 'Test', steps: [{ type: 'navigate', url: site.origin + path }, ...steps] });
const click = (selector, more) => ({ type: 'click', selectors: [[selector]], offsetX: 3, offsetY: 3, ...more });
const titled = (title) => ({ type: 'waitForExpression', expression: `document.title === '${title}'` });
const notesOf = ({ notes }) => notes.map(({ text }) => text).join('\n');

const chooses = (option, value) => [
  ['select', 'id=size', option],
  ['assertSelectedValue', 'id=size', value],
];

test('a label that the IDE recorded as a pattern chooses its option, and a real pattern is listed', async () => {
  const rows = [
    ...chooses(String.raw`label=regexp:10\scm \(approx\.\)`, 'm'),
    ...chooses(String.raw`label=regexp:A\s+B`, 'l'),
    ...chooses(String.raw`label=mostly-equals:10 cm \(approx\.\)`, 'm'),
    ...chooses('label=mostly-equals:A  B', 'l'),
    ...chooses('label=exact:Small', 's'),
  ];
  assert.deepEqual(await run(side(rows)), []);
  for (const pattern of ['regexp:10.*', 'regexpi:small', 'glob:Sm*'])
    assert.match(notesOf(side(chooses(`label=${pattern}`, ''))), /could not be imported.*not by a pattern/);
});

test('options are counted as in the version of the IDE that saved the project, with a note', async () => {
  const older = side(chooses('index=1', 'm'));
  const newer = side([...chooses('index=2', 'm'), ['store', '3', 'i'], ...chooses('index=${i}', 'l')], '3.0');
  assert.deepEqual([await run(older), await run(newer)], [[], []]);
  assert.match(notesOf(older) + notesOf(newer), /from 0, as Selenium IDE 3[^]*from 1, as Selenium IDE 4/);
  assert.match(notesOf(side(chooses('index=0', ''), '3.0')), /could not be imported/);
});

test('a script is read as the IDE reads it', async () => {
  const gives = (script, value) => [
    ['executeScript', script, 'result'],
    ['assert', 'result', value],
  ];
  const rows = [
    ['store', "O'Neil 7", 'name'],
    ['store', '8', 'count'],
    ...gives(String.raw`return 'a1'.replace(/\\d/, '-').replace(/\w/, '+')`, '+-'),
    ...gives(String.raw`return 'a\\\\b'.length + 'a\nb'.length`, '6'),
    ...gives("return /'/.test(${name}) + ${name}.replace(/[\"']/g, '')", 'trueONeil 7'),
    ...gives("return ${count} / 2 + '/${count}' // it's ${count}", '4/8'),
    ...gives("/* it's */ const own = 1; return `${own} ${count}` + ${count}", '1 88'),
    ...gives(String.raw`let a = 1\nlet b = 2 // two\nreturn a + b`, '3'),
  ];
  assert.deepEqual(await run(side(rows)), []);
});

test("a recording's target can be a frame of another origin, or a pop-up", async () => {
  const types = (target) => ({ type: 'change', value: '4242', selectors: [['#number']], target });
  const inField = click('#who', { selectors: [['#who'], ['xpath//html/body/input']] });
  const framed = recording('/pay', inField, types(`${other.origin}/card?session=0`), titled('4242'));
  assert.deepEqual(await run(framed), []);
  assert.match(notesOf(framed), /taken for a frame/);

  const opened = recording('/pay', click('button'), types(`${other.origin}/card`), titled(''));
  assert.deepEqual(await run(opened), []);
  assert.match(notesOf(opened), /taken for a pop-up/);
});

test('a name in capitals finds the button that CSS shows so, and no other', async () => {
  assert.deepEqual(await run(recording('/dialog', click('aria/CLOSE'), titled('closed'))), []);
});

test('an asserted navigation must reach its page, whatever its ids and query', async () => {
  const assertedEvents = [{ type: 'navigation', url: `${site.origin}/orders/1077?from=mail` }];
  assert.deepEqual(await run(recording('/list', click('text/Order', { assertedEvents }))), []);
  const astray = recording('/list', click('text/Broken', { assertedEvents }));
  astray.flows[0].steps.at(-1).timeout = 100;
  assert.match(JSON.stringify(await run(astray)), /Expected the URL to be \/orders\/\*/);
});

test("the recording system's shortcut key becomes that of the system that runs", () => {
  const chord = (...keys) => [
    ...keys.map((key) => ({ type: 'keyDown', key })),
    ...keys.map((key) => ({ type: 'keyUp', key })),
  ];
  const keysOf = (...steps) => recording('/', ...steps).flows[0].steps.flatMap(({ args }) => args.key ?? []);
  assert.deepEqual(keysOf(...chord('Control', 'a')), ['ControlOrMeta+a']);
  assert.deepEqual(keysOf(...chord('Control', 'e'), ...chord('Meta', 'a')), ['Control+e', 'ControlOrMeta+a']);
  assert.match(notesOf(recording('/', ...chord('Control', 'a'))), /Control becomes the shortcut key/);
});

import { expect } from '@open-wc/testing';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { HealError } from '../model/problem.js';
import { literal } from '../model/variables.js';
import { flowToJson, MAX_STEPS, parseFlow, readFlowFile } from './flow-file.js';
import { flowFileName } from './flow-file-name.js';

const bytes = (text) => new TextEncoder().encode(text);
const sample = await (await fetch('/test-fixtures/demo/checkout.flow.json')).text();
const withSteps = (steps) => ({ format: 1, id: 'f', name: 'Flow', steps });
const open = { id: 'a', command: 'goto', args: { url: '/' } };

function refusal(content) {
  try {
    readFlowFile(
      content instanceof Uint8Array ? content : bytes(typeof content === 'string' ? content : JSON.stringify(content)),
      'a.flow.json',
    );
  } catch (error) {
    expect(error).to.be.instanceOf(HealError);
    expect(error.problem.what).to.contain('a.flow.json');
    return error.problem.why;
  }
  return 'opened';
}

function utf16(text, littleEndian) {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

describe('a flow file', () => {
  it('is written back as it was, whatever the order of its keys', () => {
    const reversed = JSON.parse(sample, (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
    expect(flowToJson(reversed)).to.equal(sample);
  });

  it('opens the same with a byte order mark, CRLF or UTF-16', () => {
    const saved = `\ufeff${sample.replaceAll('\n', '\r\n')}`;
    for (const form of [bytes(saved), utf16(saved, true), utf16(saved, false)]) {
      expect(flowToJson(readFlowFile(form, 'a.flow.json'))).to.equal(sample);
    }
  });

  for (const [fault, content, why] of [
    ['nothing in it', ' \n', 'It is empty.'],
    ['another encoding', Uint8Array.of(0x22, 0xe9, 0x22), 'It is not text in UTF-8'],
    ['a missing comma', '{\n  "format": 1\n  "id": "f"\n}', 'Line 3, column 3: it is not valid JSON (comma expected).'],
    [
      'a last comma',
      '{\n  "format": 1,\n}',
      'Line 3, column 1: it is not valid JSON (a comma too many before the bracket).',
    ],
    ['a comment', '// Mine\n{}', 'Line 1, column 1: it is not valid JSON (it can hold no comments).'],
    ['a code fence', '```json\n{}\n```', 'Line 1, column 1: it is not valid JSON (remove the lines with ```'],
    ['a bare word', '{ "format": NaN }', 'it is not valid JSON (it has no value NaN)'],
    ['its end cut off', sample.slice(0, 60), 'it is not valid JSON'],
    ['a merge conflict', '{\n<<<<<<< HEAD\n}', 'Line 2, column 1: it holds a merge conflict.'],
    ['a key twice', '{ "name": "a", "name": "b" }', 'the key "name" stands twice'],
    ['endless nesting', '['.repeat(100_000), 'nested more than 40 deep'],
    ["another tool's content", { title: 'x', steps: [] }, 'It is not a Heal flow'],
    ['a later format', { format: 3 }, 'It has format 3'],
    ['too many steps', withSteps(Array(MAX_STEPS + 1).fill(0)), 'a flow may have 5000'],
    [
      'a misspelt key',
      withSteps([open, { id: 'b', comand: 'goto', args: {} }]),
      'Step 2 has the unknown key "comand".',
    ],
    ['an unknown command', withSteps([{ ...open, command: 'teleport' }]), 'Step 1: "teleport" is not a command.'],
    ['a wrong argument', withSteps([{ ...open, args: { url: 7 } }]), 'args.url must be text in quotes.'],
    ['an id twice', withSteps([open, open]), 'Steps 1 and 2 have the same id'],
  ]) {
    it(`with ${fault} is refused with the place and the cause`, () => expect(refusal(content)).to.contain(why));
  }

  it('keeps any text', () => {
    const random = seeded(1);
    const pieces = ['"', "'", '\\', '${x}', '$', '\n', '</script>', '*/', '\u2028', '\0', '😀', '__proto__', ' '];
    for (let round = 0; round < 200; round++) {
      const text = Array.from({ length: random.below(8) }, () => random.pick(pieces)).join('');
      const flow = parseFlow({
        ...withSteps([{ id: 'a', command: 'waitForText', args: { text: literal(text) } }]),
        name: text,
      });
      expect(readFlowFile(bytes(flowToJson(flow)), 'a.flow.json')).to.deep.equal(flow);
      expect(flowFileName(flow)).to.match(/^[\p{L}\p{N}-]+\.flow\.json$/u);
    }
  });

  it('opens or is refused with a reason, however it is damaged', () => {
    const random = seeded(2);
    const outcomes = Array.from({ length: 150 }, () => {
      const at = random.below(sample.length);
      return refusal(
        sample.slice(0, at) + random.pick(['', '"', '}', 'null', '[', '1']) + sample.slice(at + random.below(12)),
      );
    });
    expect(outcomes.filter((outcome) => outcome !== 'opened').length).to.be.above(75);
  });
});

describe('the table of elements', () => {
  let stored;
  before(async () => (stored = await (await fetch('/test-fixtures/version-2/orders.flow.json')).text()));

  it('opens whole, with its outcomes, and is written again as it was', () => {
    const flow = readFlowFile(bytes(stored), 'orders.flow.json');
    expect(flow.steps[4].args.target.fingerprint.name).to.equal('Place order');
    expect(flow.steps[4].outcome.writes[0].sends.map(({ field }) => field)).to.eql(['customer', 'price', 'size']);
    expect(flowToJson(flow)).to.equal(stored);
  });

  it('comes after the steps, which hold no fingerprint', () => {
    expect(stored.slice(0, stored.indexOf('"elements"'))).not.to.contain('fingerprint');
  });

  it('keeps a flow of format 1 as it is', async () => {
    const flow = parseFlow(await (await fetch('/test-fixtures/version-1/note.flow.json')).json());
    expect(parseFlow(JSON.parse(flowToJson(flow)))).to.eql(flow);
  });

  it('is named when a step was copied without its entry', () => {
    expect(refusal({ ...JSON.parse(stored), elements: {} })).to.match(/Step 2 refers to the element .* lacks/);
    for (const elements of [null, [], 'x', { __proto__: 1 }])
      expect(refusal({ ...JSON.parse(stored), elements })).to.contain('lacks');
  });
});

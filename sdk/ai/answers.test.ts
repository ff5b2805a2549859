// How a model's answers are read.
import { assert } from '@open-wc/testing';
import { withSuggestion } from './accept.js';
import { assertionsQuestion, checksSeen } from './assertions.js';
import { outlineQuestion } from './outline.js';
import { pickQuestion } from './pick.js';

const unmasked = (data) => data;
const candidates = ['One', 'Two'].map((name) => ({ role: 'button', name }));
const question = pickQuestion({ action: 'click', target: { role: 'button' }, candidates }, unmasked);

it('a pick is read however it is wrapped, and nothing else passes for one', () => {
  const picked = (text) => question.read(text)?.answer;
  for (const text of [
    '```json\n{"pick": 2}\n```',
    'Sure {of course}! It is "Two: {"pick": "2", "reason": "a } and a \\" sign"} Anything else?',
    '<think>Perhaps {"pick": 1}</think>{"pick": 2}',
    'Perhaps {"pick": 1}</think>\n{"pick": 2, "steps": [{"command": "click"}], "reason": 5}',
  ])
    assert.strictEqual(picked(text).pick, candidates[1], text);
  for (const text of ['{"pick": null}', '{"pick": "none"}']) assert.deepEqual(picked(text), { reason: '' });
  for (const text of [
    ...['', '2', 'Two', '{}', '{"pick": 1} or {"pick": 2}', '<think>{"pick": 1}', '{'.repeat(100_000)],
    ...['0', '3', '-1', '1.5', 'true', '[1]', '"#save"', '"length"'].map((pick) => `{"pick": ${pick}}`),
  ])
    assert.strictEqual(picked(text), undefined, text.slice(0, 40));
});

const flow = {
  name: 'Untitled',
  steps: [
    { id: 'a', command: 'goto', args: { url: '/' } },
    { id: 'b', command: 'fill', args: { text: 'Milk', target: { name: 'field', locators: ['css=input'] } } },
    { id: 'c', command: 'click', args: { target: { name: 'Save', locators: ['css=button'] } } },
  ],
};

it('a suggestion that names no real step is dropped, and the others stay', () => {
  const { answer } = outlineQuestion(flow, unmasked).read(
    JSON.stringify({
      name: 'Save •••',
      elements: [{ step: 1, name: 'Page' }, { step: 2, name: 'Title\n' }, { step: 9, name: 'Ghost' }, 'x'],
      components: [
        { name: 'Write', from: 1, to: 2 },
        { name: 'Too far', from: 2, to: 4 },
        { name: 'Back', from: 0, to: 2 },
      ],
      edgeCases: ['An empty title', 7],
      steps: [{ command: 'runScript' }],
    }),
  );
  assert.deepEqual(answer, [
    { kind: 'target-name', stepId: 'b', was: 'field', name: 'Title' },
    { kind: 'component', name: 'Write', firstId: 'a', lastId: 'b' },
    { kind: 'edge-case', text: 'An empty title' },
  ]);
});

it('a check is one that was seen, lasts, and still follows the same actions', () => {
  const views = [
    { index: 0, url: 'http://a.test/', title: '', lines: [] },
    { index: 1, url: 'http://a.test/', title: '', lines: [] },
    {
      index: 2,
      url: 'http://a.test/notes/17',
      title: '',
      lines: ['Cost ${x}', 'Order 1042', 'Saving…', 'Pin hunter2', 'Hi Al'],
    },
  ];
  const checks = checksSeen(flow, views, { baseUrl: 'http://a.test', variables: { pin: 'hunter2', user: 'Al' } });
  const { answer } = assertionsQuestion(flow, checks, unmasked).read('{"checks": [1, 2, 3, {"text": "Made up"}]}');
  assert.deepEqual(
    answer.map(({ args }) => args),
    [{ url: '/notes/*', match: 'pattern' }, { text: 'Cost $${x}' }],
  );

  const grouped = withSuggestion(flow, { kind: 'component', name: 'All', firstId: 'b', lastId: 'c' });
  assert.strictEqual(withSuggestion(grouped, answer[0]).components[0].steps[2].command, 'assertUrl');
  assert.strictEqual(withSuggestion({ ...flow, steps: flow.steps.toSpliced(1, 1) }, answer[0]), undefined);
});

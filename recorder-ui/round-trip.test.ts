// The core of recording and replay, in every browser that the suite runs in.
import { expect, waitUntil } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { outOfFrame } from '../sdk/dom/frames.js';
import { parseFlow } from '../sdk/formats/flow-file.js';
import { replayInBrowser } from '../sdk/run/replay.js';
import { pickTarget } from './picker.js';
import { recordOnStage } from './stage-recording.js';

const PAGE = '/test-fixtures/cases/workbench.html';
const TIMEOUT = { timeout: 20_000 };

let container;
let stage;

beforeEach(() => {
  container = document.body.appendChild(document.createElement('div'));
  Object.assign(container.style, { position: 'fixed', inset: '0' });
});

afterEach(async () => {
  await stage?.close();
  await resetMouse();
  container.remove();
});

const app = () => container.querySelector('iframe').contentWindow;

function middleOf(selector) {
  const { left, top, width, height } = app().document.querySelector(selector).getBoundingClientRect();
  return [Math.round(left + Math.min(width, 40) / 2), Math.round(top + height / 2)];
}

const user = {
  click: (selector) => sendMouse({ type: 'click', position: middleOf(selector) }),
  move: (selector) => sendMouse({ type: 'move', position: middleOf(selector) }),
  type: (type) => sendKeys({ type }),
  async press(...keys) {
    for (const press of keys) await sendKeys({ press });
  },
};

async function record(act) {
  const finish = new AbortController();
  let recording;
  await new Promise(
    (onOpened) => (recording = recordOnStage({ container, url: PAGE, signal: finish.signal, onOpened })),
  );
  await act();
  const logged = [...app().logged];
  finish.abort();
  return { flow: parseFlow(await recording), logged };
}

async function replay(flow, options) {
  const replayed = await replayInBrowser(flow, { container, onCapture: () => undefined, ...options });
  stage = replayed.stage;
  expect(
    replayed.run.steps.filter(({ status }) => status !== 'passed').map((step) => JSON.stringify(step)),
  ).to.deep.equal([]);
  return [...stage.window.logged];
}

async function expectRoundTrip(act, expected, options) {
  const { flow, logged } = await record(act);
  expect(logged).to.deep.equal(expected);
  expect(await replay(flow, options)).to.deep.equal(expected);
  return flow;
}

describe('a recording with real input', () => {
  it('replays a form filled in by keyboard, with the password as a secret', async () => {
    const act = async () => {
      await user.click('[name=name]');
      await user.type('Adx');
      await user.press('Backspace', 'a', 'Tab');
      await user.type('hunter-22');
      await user.press('Tab', ' ', 'Tab', 'x', 'Enter', 'y', 'Tab', 'Enter');
    };
    const changes = ['name', 'password', 'news', 'notes'].map((name) => `change ${name}`);
    const submit = 'submit name=Ada&password=hunter-22&news=on&notes=x%0Ay';
    const flow = await expectRoundTrip(act, [...changes, submit], { variables: { password: 'hunter-22' } });
    expect(JSON.stringify(flow)).not.to.contain('hunter');
  });

  it('replays Enter in a field with one change and one submit', async () => {
    const act = async () => {
      await user.click('[name=name]');
      await user.type('Ada');
      await user.press('Enter');
      await user.click('[name=news]');
    };
    await expectRoundTrip(act, ['change name', 'submit name=Ada&password=&notes=', 'change news']);
  });

  it('replays rich text', async () => {
    const act = async () => {
      await user.click('#editor');
      await user.type('One');
      await user.press('Enter');
      await user.type('Tw');
      await user.press('ArrowLeft', 'x');
      await user.click('[name=name]');
    };
    await expectRoundTrip(act, ['One\nTxw']);
  });

  it('replays a hover menu and a drag', async () => {
    const act = async () => {
      await user.move('nav span');
      await user.click('nav button');
      await user.move('ol li');
      await sendMouse({ type: 'down' });
      await user.move('ol li:nth-child(2)');
      await user.move('ol li:nth-child(3)');
      await sendMouse({ type: 'up' });
    };
    const flow = await expectRoundTrip(act, ['from the menu', 'Two,Three,One']);
    expect(flow.steps.map(({ command }) => command)).to.deep.equal(['goto', 'hover', 'click', 'drag']);
  });

  it('goes on across a page load', async () => {
    const act = async () => {
      await user.click('#next');
      await waitUntil(() => app().location.search && app().document.readyState === 'complete', 'no next page', TIMEOUT);
      await user.click('[name=news]');
    };
    const flow = await expectRoundTrip(act, ['change news']);
    expect(flow.steps[1].effect).to.equal('navigates');
  });
});

describe('picking an element after a replay', () => {
  it("leaves out the flow's secrets that the page shows", async () => {
    const steps = [{ id: 'a', command: 'goto', args: { url: PAGE } }];
    await replay({ format: 1, id: 'pick', name: 'Pick', secrets: [], steps });
    app().document.querySelector('#next').textContent = 'Next for hunter-22';
    const picking = pickTarget(stage.window, undefined, undefined, { password: 'hunter-22' });
    // A replay's frame is scaled.
    const [left, top] = middleOf('#next');
    const { x, y } = outOfFrame({ x: left, y: top }, app().frameElement);
    await sendMouse({ type: 'click', position: [Math.round(x), Math.round(y)] });
    expect((await picking).fingerprint.text).to.equal('Next for •••');
  });
});

describe('the frame stage', () => {
  // This rests on how browsers schedule a new document, which no standard promises.
  it('reaches every page before its first script', async () => {
    const steps = Array.from({ length: 25 }, (_, page) => ({
      id: `${page}`,
      command: 'goto',
      args: { url: `${PAGE}?page=${page}` },
    }));
    const inTime = [];
    const afterStep = async (step) => (inTime.push(step.stage.window.patchedInTime), []);
    await replay({ format: 1, id: 'pages', name: 'Pages', secrets: [], steps }, { afterStep });
    expect(inTime).to.deep.equal(steps.map(() => true));
  });
});

it("keeps the app's errors with the step before them, and no secret", async () => {
  const { flow } = await record(async () => {
    app().document.body.innerHTML = `<input type="password"><button onclick="throw Error('Wrong: ' + this.previousSibling.value)">Go</button>`;
    await user.click('input');
    await user.type('tulip bulb');
    await user.click('button');
  });
  expect(flow.errorsRecorded).to.equal(true);
  expect(flow.steps[0].unwatched).to.equal(undefined);
  expect(flow.steps.at(-1).errors).to.deep.equal([{ uncaught: 'Wrong: *' }]);
});

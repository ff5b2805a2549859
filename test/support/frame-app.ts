// For tests beside the source: an app of one page, recorded with real input and replayed, both in a frame.
import { assert, waitUntil } from '@open-wc/testing';
import { resetMouse, sendMouse } from '@web/test-runner-commands';
import { recordOnStage } from '../../recorder-ui/stage-recording.js';
import { describeStep } from '../../sdk/commands/catalogue.js';
import { fingerprint } from '../../sdk/fingerprint/fingerprint.js';
import { parseFlow } from '../../sdk/formats/flow-file.js';
import { replayInBrowser } from '../../sdk/run/replay.js';

export const APP_URL = '/test-fixtures/cases/markup.html';

export const wordsOf = (flow) => flow.steps.slice(1).map(describeStep);

/** Real input. An element is named by its own text, or given by a function of the app's document. */
class User {
  constructor(private readonly page: () => Document) {}

  find(what) {
    if (typeof what === 'function') return what(this.page());
    const found = [...this.page().body.querySelectorAll(':not(script, style)')].filter((element) =>
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim() === what),
    );
    assert.isAtMost(found.length, 1, `elements that say "${what}"`);
    return found[0];
  }

  async #pointAt(type, what) {
    await waitUntil(() => this.find(what)?.checkVisibility(), `${what} is not shown`, { timeout: 20_000 });
    const { left, top, width, height } = this.find(what).getBoundingClientRect();
    await sendMouse({ type, position: [Math.round(left + Math.min(width, 40) / 2), Math.round(top + height / 2)] });
  }

  click = (what) => this.#pointAt('click', what);
  hover = (what) => this.#pointAt('move', what);
}

class App {
  #container = document.body.appendChild(document.createElement('div'));

  constructor() {
    Object.assign(this.#container.style, { position: 'fixed', inset: '0' });
  }

  /** Replaces the page, as a deployment would. It calls `log(...)` to say what happened to it. */
  deploy(markup) {
    window.appMarkup = markup;
  }

  /** The target that a recording of this element would hold. */
  async target(selector) {
    const frame = this.#container.appendChild(Object.assign(document.createElement('iframe'), { src: APP_URL }));
    Object.assign(frame.style, { width: '100%', height: '100%', border: '0' });
    await new Promise((loaded) => (frame.onload = loaded));
    const target = { name: selector, fingerprint: fingerprint(frame.contentDocument.querySelector(selector)) };
    frame.remove();
    return target;
  }

  /** Records what `act` does. `this.logged` is then what the app has logged meanwhile. */
  async record(act) {
    const finish = new AbortController();
    const options = { container: this.#container, url: APP_URL, signal: finish.signal };
    let recording;
    await new Promise((onOpened, failed) => (recording = recordOnStage({ ...options, onOpened })).catch(failed));
    const app = this.#container.querySelector('iframe').contentWindow;
    try {
      await act(new User(() => app.document));
      this.logged = [...app.logged];
    } finally {
      finish.abort();
    }
    return parseFlow(await recording);
  }

  async replay(flow, options = {}) {
    const { run, stage } = await replayInBrowser(flow, { container: this.#container, onCapture() {}, ...options });
    // A flow that opens no page has none to log.
    const logged = flow.steps.some(({ command }) => command === 'goto') ? [...stage.window.logged] : [];
    await stage.close();
    return { run, logged };
  }

  /** Replays, and expects every step to pass with no heal. */
  async replayGreen(flow, options) {
    const result = await this.replay(flow, options);
    const notGreen = result.run.steps.find(({ status }) => status !== 'passed');
    assert.isUndefined(notGreen && JSON.stringify(notGreen));
    return result;
  }

  /** Records, replays, and expects the app to have logged the same both times. */
  async roundTrip(act) {
    const flow = await this.record(act);
    const replayed = await this.replayGreen(flow);
    assert.isNotEmpty(this.logged, 'what the app logged while it was recorded');
    assert.deepEqual(replayed.logged, this.logged);
    return { ...replayed, flow, words: wordsOf(flow) };
  }

  async close() {
    this.#container.remove();
    await resetMouse();
  }
}

export function appTest(name, markup, body) {
  it(name, async function () {
    // Ends a hang. Some tests replay twenty times, also on a busy machine.
    this.timeout(120_000);
    const app = new App();
    app.deploy(markup);
    try {
      await body(app);
    } finally {
      await app.close();
    }
  });
}

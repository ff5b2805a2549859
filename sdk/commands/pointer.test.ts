// When a click is made, and when it is refused.
import { assert } from '@open-wc/testing';
import { failureOf, withTimeout } from '../../test/support/flows.mjs';
import { appTest } from '../../test/support/frame-app.js';

const STICKY = `<div style="height: 200px; width: 300px; overflow: auto" id="list"><header style="position: sticky; top: 0; height: 70px; background: #ddd">Members</header>
  ${['Ada', 'Alan', 'Grace', 'Ken', 'Linus', 'Mary'].map((name) => `<div style="height: 50px"><button onclick="log('${name}')">${name}</button></div>`).join('')}</div>`;

appTest(
  'a row under a sticky header is scrolled free; one under an overlay fails and names it',
  STICKY,
  async (app) => {
    const { flow } = await app.roundTrip((user) => user.click('Ada'));
    app.deploy(`${STICKY}<script>list.scrollTop = 60</script>`);
    assert.deepEqual((await app.replayGreen(flow)).logged, ['Ada']);
    app.deploy(`${STICKY}<div id="cookie-wall" style="position: fixed; inset: 0">Accept cookies</div>`);
    const { run, logged } = await app.replay(withTimeout(flow));
    assert.deepEqual([failureOf(run).why, logged], ['It is covered by <div#cookie-wall> "Accept cookies".', []]);
  },
);

appTest('a disabled button is waited for, and never pressed', '<button onclick="log(1)">Save</button>', async (app) => {
  const { flow } = await app.roundTrip((user) => user.click('Save'));
  app.deploy(
    '<button onclick="log(1)" disabled>Save</button><script>setTimeout(() => document.querySelector("button").disabled = false, 700)</script>',
  );
  assert.deepEqual((await app.replayGreen(flow)).logged, ['1']);
  app.deploy('<button onclick="log(1)" aria-disabled="true">Save</button>');
  const { run, logged } = await app.replay(withTimeout(flow));
  assert.deepEqual([failureOf(run).why, logged], ['It is disabled.', []]);
});

appTest(
  'a control that wants real input fails its step, and says so',
  '<button onclick="if (event.isTrusted) this.remove()">Close</button>',
  async (app) => {
    const { run } = await app.replay(withTimeout(await app.record((user) => user.click('Close'))));
    assert.strictEqual(failureOf(run).code, 'no-effect');
    assert.match(failureOf(run).next, /real input/);
  },
);

appTest(
  "the app's elements stay its own window's",
  `<main><p>Parsed</p></main><script>
    const check = () => log([...document.querySelectorAll('*')].every((element) => element instanceof HTMLElement));
    </script><button onclick="document.querySelector('main').innerHTML = '<b>New</b>'; setTimeout(check)">Check</button>`,
  async (app) => {
    const flow = await app.record((user) => user.click('Check'));
    assert.deepEqual((await app.replayGreen(flow)).logged, ['true']);
  },
);

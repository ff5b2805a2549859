// Which steps real presses and moves become.
import { assert } from '@open-wc/testing';
import { failureOf, withTimeout } from '../../test/support/flows.mjs';
import { appTest } from '../../test/support/frame-app.js';

appTest(
  'a click on a label is one step with the final state',
  `<form onchange="log(event.target.name, event.target.checked)">
     <input type="checkbox" id="a" name="a"><label for="a">News</label>
     <label><input type="checkbox" name="b" checked> Offers</label>
     <label><input type="checkbox" name="c" style="display: none"><span>Terms</span></label>
     <label><input type="radio" name="d"> Express</label></form>
   <button role="switch" aria-checked="false" onclick="this.ariaChecked = 'true'; log('dark')">Dark mode</button>`,
  async (app) => {
    const { words, logged } = await app.roundTrip(async (user) => {
      for (const text of ['News', 'Offers', 'Terms', 'Express', 'Dark mode']) await user.click(text);
    });
    assert.deepEqual(words, ['Tick News', 'Clear Offers', 'Tick Terms', 'Tick Express', 'Tick Dark mode']);
    assert.deepEqual(logged, ['a true', 'b false', 'c true', 'd true', 'dark']);
  },
);

appTest(
  'a box that the app no longer lets be ticked fails its step',
  '<label><input type="checkbox"> Agree</label>',
  async (app) => {
    const flow = await app.record((user) => user.click((page) => page.querySelector('input')));
    app.deploy('<label><input type="checkbox" onclick="return false"> Agree</label>');
    assert.strictEqual(failureOf((await app.replay(withTimeout(flow))).run).what, 'Agree is not ticked.');
  },
);

appTest(
  'a list that opens on mousedown, in a portal behind a backdrop, names its trigger and option',
  `<button aria-haspopup="listbox" onclick="log('click on trigger')">Fruit</button><script>
    document.querySelector('button').onmousedown = () => {
      const portal = document.body.appendChild(document.createElement('div'));
      portal.innerHTML = '<div style="position: fixed; inset: 0"></div><ul role="listbox" style="position: fixed; top: 60px"><li role="option">Apple<li role="option">Pear</ul>';
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) portal.lastChild.addEventListener(type, (event) => log(type, event.target.textContent));
    };</script>`,
  async (app) => {
    const { words } = await app.roundTrip(async (user) => {
      await user.click('Fruit');
      await user.click('Pear');
    });
    assert.deepEqual(words, ["Click 'Fruit'", "Select 'Pear' from the Fruit list"]);
  },
);

appTest(
  'a menu item that removes itself on pointerdown is one step, and nothing beneath is clicked',
  `<button onclick="menu.hidden = false">Options</button>
   <p><button onclick="log('beneath')" style="width: 300px; height: 100px">Delete all</button>
   <div id="menu" role="menu" hidden style="position: absolute; top: 60px; left: 20px; background: white">
     <div role="menuitem" onpointerdown="log('edit'); menu.remove()">Edit</div></div>`,
  async (app) => {
    const { words, logged } = await app.roundTrip(async (user) => {
      await user.click('Options');
      await user.click('Edit');
    });
    assert.deepEqual(words, ["Click 'Options'", "Select 'Edit' from the Options menu"]);
    assert.deepEqual(logged, ['edit']);
  },
);

appTest(
  'a press on a disabled button is no step, unless the button answers it',
  `<button disabled>Pay</button><button aria-disabled="true" onclick="log('explained')">Ship</button>
   <a href="#" onclick="log('help'); history.pushState(1, '')">Help</a>`,
  async (app) => {
    const { words } = await app.roundTrip(async (user) => {
      for (const text of ['Pay', 'Ship', 'Help', 'Ship', 'Help']) await user.click(text);
    });
    assert.deepEqual(words, ["Click 'Ship'", "Click 'Help'", "Click 'Ship'", "Click 'Help'"]);
  },
);

appTest(
  'what the pointer passes while a dialog loads gets no hover step',
  `<button onclick="setTimeout(() => dialog.showModal(), 600)">Edit</button><section><p><span>Some text</span></p></section>
   <dialog id="dialog" style="margin-top: 40px; margin-left: 40px"><button onclick="log(1)">Save</button></dialog>`,
  async (app) => {
    const { words } = await app.roundTrip(async (user) => {
      await user.click('Edit');
      await user.hover('Some text');
      await user.click('Save');
    });
    assert.deepEqual(words, ["Click 'Edit'", "Click 'Save'"]);
  },
);

import { expect, fixture } from '@open-wc/testing';
import { nameOf } from './name.js';
import { roleOf } from './role.js';

describe('role and name', () => {
  const cases = [
    ['<button t> Save\n all </button>', 'button', 'Save all'],
    ['<button t><i aria-hidden="true">x</i><img alt="Close"> window</button>', 'button', 'Close window'],
    ['<button t><svg><title>Undo</title></svg></button>', 'button', 'Undo'],
    ['<button t style="display: none">Hidden</button>', 'button', 'Hidden'],
    ['<a t href="/" title="Home"></a>', 'link', 'Home'],
    ['<a t>No address</a>', undefined, ''],
    ['<input t type="submit">', 'button', 'Submit'],
    ['<label for="f">Email</label><input t id="f" placeholder="you@example.com" value="typed">', 'textbox', 'Email'],
    ['<input t type="search" placeholder="Find">', 'searchbox', 'Find'],
    ['<label>Size <select t><option>Large</select></label>', 'combobox', 'Size'],
    ['<b id="a">Due</b><b id="b">date</b><input t aria-labelledby="a b" aria-label="Other">', 'textbox', 'Due date'],
    ['<div t role="tab button"><div>One</div><div>Two</div></div>', 'tab', 'One Two'],
    ['<fieldset t><legend>Address</legend>More</fieldset>', 'group', 'Address'],
    ['<button t role="presentation">Still one</button>', 'button', 'Still one'],
  ];
  for (const [html, role, name] of cases) {
    it(html.replace('\n', ''), async () => {
      const element = (await fixture(`<div>${html}</div>`)).querySelector('[t]');
      expect([roleOf(element), nameOf(element)]).to.deep.equal([role, name]);
    });
  }
});

import { expect } from '@open-wc/testing';
import { unwrap } from 'idb';
import { database } from './database.js';
import { write } from './writing.js';

describe('a connection that the browser closes', () => {
  it('repeats a write whose commit was never answered', async () => {
    const native = unwrap(await database());
    const closeInstead = (event) => {
      event.stopPropagation();
      native.dispatchEvent(new Event('close'));
    };
    native.addEventListener('complete', closeInstead, { capture: true, once: true });
    let tries = 0;
    await write(['settings'], (writing) => writing.objectStore('settings').put(++tries, 'tries'));
    expect(await (await database()).get('settings', 'tries')).to.equal(2);
    await (await database()).delete('settings', 'tries');
  });
});

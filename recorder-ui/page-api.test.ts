import { expect, fixture } from '@open-wc/testing';
import { resolve } from '../sdk/healing/resolve.js';
import { pageApi } from './page-api.js';

const heal = pageApi(() => ({ resolve }));

describe('heal.resolve', () => {
  it('finds the element of a fingerprint that has been through JSON', async () => {
    const button = await fixture('<button>Save</button>');
    const { element } = await heal.resolve(JSON.parse(JSON.stringify(heal.fingerprint(button))));
    expect(element).to.equal(button);
  });

  it('says what it needs when it gets anything else', async () => {
    const fingerprint = heal.fingerprint(await fixture('<button>Save</button>'));
    for (const wrong of [
      undefined,
      null,
      JSON.stringify(fingerprint),
      { fingerprint },
      { ...fingerprint, selectors: [null] },
    ]) {
      const error = await heal.resolve(wrong).catch((error) => error);
      expect(error.problem).to.include({ code: 'invalid-usage', what: 'heal.resolve() needs a fingerprint.' });
    }
  });
});

import { expect } from '@open-wc/testing';
import { expand } from '../model/variables.js';
import { SessionVariables } from './session-variables.js';

describe("a session's variables", () => {
  const variables = new SessionVariables();
  variables.set('price', '5');
  variables.set('key', 'open-sesame-7', true);

  it('fill known names, also after a dollar sign, and leave other text as it is', () => {
    const typed = ['$${price}', '${price}${price}', '${other} $${other} ${', '$'].map((text) =>
      expand(variables.template(text), variables.values),
    );
    expect(typed).to.deep.equal(['$5', '55', '${other} $${other} ${', '$']);
  });

  it('stand for a secret wherever it is written out', () => {
    const text = '$open-sesame-7 ${price} open-sesame-7';
    expect(variables.quoted(text)).not.to.include('sesame');
    expect(expand(variables.quoted(text), variables.values)).to.equal(text);
  });
});

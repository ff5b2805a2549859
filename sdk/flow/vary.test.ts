import { expect } from '@open-wc/testing';
import { shapeOf, valuesOfKind } from '../model/code.js';
import { expand } from '../model/variables.js';
import { dateError, freshValues } from './fresh-values.js';
import { uniqueTemplate, varyText } from './vary.js';

const target = (fingerprint) => ({ name: 'It', fingerprint: { tag: 'a', selectors: [], ...fingerprint } });
const flowOf = (...steps) => ({
  name: 'Flow',
  steps: steps.map(([command, args], id) => ({ id: `${id}`, command, args })),
});
const varied = (text, template, ...steps) =>
  varyText(flowOf(['fill', { text }], ...steps), { text, template }).flow.steps.map(({ args }) => args);

describe('varying a text', () => {
  it('reaches rows, checks and URLs, and leaves longer words and settings alone', () => {
    const [, row, other, check, url] = varied(
      'exact one',
      'exact ${unique}',
      ['click', { target: target({ context: { row: 'exact one (new)' } }) }],
      ['click', { target: target({ text: 'exact ones' }) }],
      ['assertText', { text: 'Added exact one.', match: 'exact one' }],
      ['goto', { url: '/find?q=exact%20one' }],
    );
    expect(row.target.replace).to.deep.equal({
      'exact one (new)': 'exact ${unique} (new)',
      'exact one': 'exact ${unique}',
    });
    expect(other.target.replace).to.equal(undefined);
    expect(check).to.deep.equal({ text: 'Added exact ${unique}.', match: 'exact one' });
    expect(url.url).to.equal('/find?q=exact%20${unique}');
  });

  it('keeps any text as text', () => {
    for (const text of ['a+b@c.test', 'report.pdf', '$5 (net)', 'C:\\new', '$&', 'Zoë 💡', 'a$'])
      expect(expand(varied(text, uniqueTemplate(text))[0].text, { unique: 'u1' }).replace(/[-+ ]u1/, '')).to.equal(
        text,
      );
  });

  it('refuses a malformed template, and a text that the flow does not type', () => {
    for (const template of ['a', 'a${unique', 'a${}', '${today+x}', '${today:dd.MM.yyyy}'])
      expect(() => varied('Ada', template), template).to.throw(/is not a (template|date)/);
    expect(() => varyText(flowOf(['fill', { text: 'Adam' }]), { text: 'Ada', template: '${unique}' })).to.throw(
      'does not type',
    );
  });
});

describe('fresh values', () => {
  it('count days in the time zone, across a change of the clocks', () => {
    const today = { time: Date.parse('2025-03-29T23:30:00Z'), timeZone: 'Europe/Berlin' };
    expect(Object.values(freshValues(['today', 'today+2', 'today-30:M/D/YYYY', 'tomorrow'], today))).to.deep.equal([
      '2025-03-30',
      '2025-04-01',
      '2/28/2025',
    ]);
    expect(dateError('todays')).to.equal(undefined);
  });
});

describe('the shape of an id', () => {
  it('fits the next one of its kind, and no other', () => {
    const values = ['T-7', 'T-51002', 'X-51002', 'ORD-12345', 'ORD-ABCDE', 'ORD-1234', '1042'];
    const fitting = (example) =>
      valuesOfKind(
        values.map((value) => ({ value, in: 'page' })),
        { shape: shapeOf(example), in: 'page' },
      );
    expect([fitting('T-48210'), fitting('ORD-7K2M9')]).to.deep.equal([
      ['T-7', 'T-51002'],
      ['ORD-12345', 'ORD-ABCDE'],
    ]);
  });
});

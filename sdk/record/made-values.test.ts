import { expect } from '@open-wc/testing';
import { madeAmong, withMadeValues } from './made-values.js';

const entry = (command, args, values, outcome) => ({ step: { id: command, command, args, outcome }, values });
const WRITE = { writes: [{ request: 'POST /orders' }] };
const argsAfter = (first, ...later) =>
  withMadeValues([first, ...later.map(([command, args]) => entry(command, args))], [])
    .steps.slice(1)
    .map(({ args }) => args);
const placed = (code, outcome = WRITE) => entry('click', {}, { made: [code] }, outcome);

describe('a value that the app made', () => {
  it('is the only new id of its kind', () => {
    const codes = ['T-101', 'T-102', 'INV-900', 'INV-901', '2025', 'v2'].map((value) => ({ value, in: 'page' }));
    expect(madeAmong(codes, (value) => value === 'T-101').map(({ value }) => value)).to.deep.equal(['T-102']);
  });

  it('is followed from a URL, where a short one counts only in its place', () => {
    expect(
      argsAfter(
        placed({ value: '7', in: 'url', after: 'orders' }),
        ['fill', { text: '7' }],
        ['goto', { url: '/orders/7/edit' }],
      ),
    ).to.deep.equal([
      { variable: 'ordersId', shape: '#', in: 'url', after: 'orders' },
      { text: '7' },
      { url: '/orders/${ordersId}/edit' },
    ]);
  });

  it('needs a write, and never turns the check of a sum into one that cannot fail', () => {
    expect(argsAfter(placed({ value: 'T-102', in: 'message' }, {}), ['fill', { text: 'T-102' }])).to.deep.equal([
      { text: 'T-102' },
    ]);
    expect(argsAfter(placed({ value: '1250', in: 'message' }), ['assertText', { text: 'Total 1250' }])).to.deep.equal([
      { text: 'Total 1250' },
    ]);
  });

  it('keeps the name that the user saved it under', () => {
    const saved = entry('save', { variable: 'voucher' }, { saved: 'Spring fair' });
    expect(argsAfter(saved, ['fill', { text: 'Spring fair' }])).to.deep.equal([{ text: '${voucher}' }]);
  });
});

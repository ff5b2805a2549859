import { expect } from '@open-wc/testing';
import { inBrief, snapshotChanges } from './snapshot-changes.js';

const changes = (before: string[], after: string[]) => snapshotChanges(before.join('\n'), after.join('\n'));
const card = (title, ref, ...more) => [
  `- article [ref=e${ref}]:`,
  `  - heading "${title}" [ref=e${ref + 1}]`,
  `  - button "Edit" [ref=e${ref + 2}]`,
  ...more,
];

describe('the changes between two snapshots', () => {
  it('are none for a page that was drawn anew, or whose focus has moved', () => {
    const after = [...card('Ada', 11), ...card('Grace', 21)].map((line) =>
      line.replace('[ref=e13]', '[active] [ref=e13]'),
    );
    expect(changes([...card('Ada', 1), ...card('Grace', 5)], after)).to.deep.equal({ shown: [], gone: [] });
  });

  it("give a new card with its own controls, not a neighbour's", () => {
    const after = [...card('Linus', 11), ...card('Ada', 21)];
    expect(changes([...card('Ada', 1), ...card('Grace', 5)], after)).to.deep.equal({
      shown: card('Linus', 11),
      gone: ['article "Grace"'],
    });
  });

  it('say which card a change is in', () => {
    const after = [...card('Ada', 1), ...card('Grace', 5, '  - button "Undo" [ref=e9]')];
    expect(changes([...card('Ada', 1), ...card('Grace', 5)], after).shown).to.deep.equal([
      '- article [ref=e5]:',
      '  - heading "Grace" [ref=e6]',
      '  - button "Undo" [ref=e9]',
    ]);
  });

  it('give a new state or value, and do not call its element gone', () => {
    const after = ['- button "More" [expanded] [ref=e3]', '- textbox [ref=e4]: new'];
    expect(changes(['- button "More" [ref=e1]', '- textbox [ref=e2]: old'], after)).to.deep.equal({
      shown: after,
      gone: [],
    });
  });

  it('give the same button again in another dialog', () => {
    const dialog = (name, ref) => [`- dialog "${name}" [ref=e${ref}]:`, `  - button "OK" [ref=e${ref + 1}]`];
    expect(changes(dialog('Save', 1), dialog('Send', 3))).to.deep.equal({
      shown: dialog('Send', 3),
      gone: ['dialog "Save"'],
    });
  });

  it('give a control that has no name', () => {
    const after = ['- link [ref=e1]:', '  - /url: /help', '- button [ref=e2]:', '  - img "Add" [ref=e3]'];
    expect(changes([], after).shown).to.deep.equal(after);
    expect(inBrief(after.join('\n'))).to.equal(after.join('\n'));
  });

  it('are told without what only nests', () => {
    const row = [
      '- rowgroup [ref=e1]:',
      '  - row [ref=e2]:',
      '    - cell "Ada" [ref=e3]',
      '    - cell [ref=e4]:',
      '      - link "Edit" [ref=e5]:',
      '        - /url: /1',
    ];
    expect(inBrief(row.join('\n')).split('\n')).to.deep.equal([
      '- row [ref=e2]:',
      '  - cell "Ada" [ref=e3]',
      '  - link "Edit" [ref=e5]',
    ]);
  });

  it("do not take a page's text for a ref", () => {
    const after = ['- button "Pay [ref=e1]" [ref=e2]', '- paragraph [ref=e3]: "Paid [ref=e1]"'];
    expect(changes(['- button "Pay" [ref=e1]'], after)).to.deep.equal({ shown: after, gone: ['button "Pay"'] });
  });
});

// Two jobs of ../whole, on the new releases, with each element named by its line in a snapshot.
const ofTiddler = (title, name) => ({ before: new RegExp(`heading "${title}"`), line: new RegExp(`button "${name}`) });

export const JOBS = {
  async tiddlywiki({ click, type, call, next }) {
    await click(/button "new tiddler"/);
    next();
    await type(/textbox.*New Tiddler/, 'Trip to Oslo');
    await type(/textbox "tag name"/, 'travel');
    await click({ after: /textbox "tag name"/, line: /button "add/i });
    await type(/textbox "Type the text/, 'Book the train');
    await type(/textbox "field name"/, 'budget');
    await type(/textbox "field value"/, '900');
    await click({ after: /textbox "field value"/, line: /button "add/i });
    await click(/button "Confirm changes/);
    await click(ofTiddler('Reading', 'Edit'));
    next();
    await type(/textbox "Type the text/, 'Emma and Dune');
    await click(/button "Confirm changes/);
    await click(ofTiddler('Trip to Oslo', 'close'));
    await type(/searchbox/, 'Oslo');
    next();
    await click(/link "Trip to Oslo"/);
    await click(ofTiddler('Shopping', 'more'));
    next();
    await click(/button "Clone/);
    next();
    await click(/button "Confirm changes/);
    next();
    await click(ofTiddler('Shopping 1', 'Edit'));
    next();
    await click(/button "Delete this tiddler/);
    await call('handle_dialog', { accept: true });
  },

  async django({ click, type, select, call, loaded, inPopup }, { password }) {
    await type(/textbox "Username/, 'ada');
    await type(/textbox "Password/, password, true);
    loaded();
    await click({ after: /link "Books"/, line: /link "Add/ });
    loaded();
    await type(/textbox "Name/, 'Dune');
    await click(/link "Add another author/);
    await call('tabs', { action: 'select', index: 1 });
    await inPopup(async () => {
      await type(/textbox "Name/, 'Frank Herbert');
      await click(/button "Save"/);
    });
    await click({ after: /link "Today"/, line: /link (?!"Today)/ });
    await click(/link "15"/);
    await type(/textbox ".*available genres/, 'sci');
    await select(/listbox "Available genres/, 'Science fiction');
    await click(/button "Choose selected genres"/);
    await click(/button "Add another Chapter"/);
    await type({ after: /(group|heading) "Chapters"/, line: /textbox/ }, 'Arrakis');
    await click(/button "Save and continue/);
    loaded();
    await click(/checkbox "In stock"/);
    await click(/button "Save"/);
    loaded();
    await click(/link "Emma"/);
    loaded();
    await type(/textbox "Name/, 'Emma, draft');
    await click(/button "Save as new"/);
    loaded();
    await type(/textbox "Search/, 'draft', true);
    loaded();
    await click(/checkbox "Select this object/);
    await select(/combobox "Action/, 'Delete selected books');
    await click(/button "(Go|Run)"/);
    loaded();
    await click(/button "Yes, I/);
    loaded();
    await click(/button "Log out"/);
  },
};

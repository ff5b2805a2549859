// Nothing is lost: files, other tabs, a full disk, a wiped database, and what earlier releases stored.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { until } from '../support/until.mjs';
import { noteFlow, runnerTest, site } from './support/runner-page.mjs';

const fixture = (name) => readFile(new URL(`../../test-fixtures/version-1/${name}`, import.meta.url), 'utf8');
const flowNames = async (runner) => (await runner.stored()).flows.map(({ flow }) => flow.name).sort();

async function rename(runner, name) {
  await runner.press('Edit the details');
  await runner.field('Name').fill(name);
  await runner.press('Save');
}

/** No program can press the buttons of the browser's folder picker, so the page's private file system stands in. */
async function folderOf({ page }) {
  await page.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('tests', { create: true });
  });
  return {
    read: () =>
      page.evaluate(async () => {
        const files = {};
        for await (const entry of (await window.showDirectoryPicker()).values()) {
          if (entry.name.endsWith('.json'))
            files[entry.name] = await entry
              .getFile()
              .then((file) => file.text())
              .catch(() => '');
        }
        return files;
      }),
    write: (name, text) =>
      page.evaluate(
        async ([name, text]) => {
          const stream = await (
            await (await window.showDirectoryPicker()).getFileHandle(name, { create: true })
          ).createWritable();
          await stream.write(text);
          await stream.close();
        },
        [name, text],
      ),
  };
}

runnerTest('a linked folder holds each flow as a file, and a change on both sides is kept twice', async (runner) => {
  const folder = await folderOf(runner);
  const FILE = 'save-a-note.flow.json';
  await runner.go();
  await folder.write('theirs.flow.json', JSON.stringify(noteFlow({ id: 'theirs', name: 'Theirs' })));
  await runner.page.evaluate((flow) => heal.run(flow), noteFlow());
  await runner.link('Flows').click();
  await runner.sees('1 flow has no file copy');
  await runner.press('Link a folder');
  await runner.link('Theirs').waitFor();
  await runner.text('no file copy.').waitFor({ state: 'detached' });

  await runner.link('Save a note').click();
  await rename(runner, 'Renamed');
  await until(async () => (await folder.read())[FILE].includes('"Renamed"'));
  await runner.text('No file copy').waitFor({ state: 'detached' });

  await folder.write(FILE, '<<<<<<< HEAD\n');
  await rename(runner, 'Mine');
  await runner.sees('merge conflict');
  assert.equal((await folder.read())[FILE], '<<<<<<< HEAD\n');
  await folder.write(FILE, JSON.stringify(noteFlow({ name: 'From git' })));
  await runner.page.evaluate(() => dispatchEvent(new Event('focus')));
  await runner.sees('Both versions are kept');
  assert.deepEqual(await flowNames(runner), ['From git', "Mine (browser's version)", 'Theirs']);

  await runner.go('/flows/theirs');
  await runner.menu('More for this flow', 'Delete');
  await until(async () => !('theirs.flow.json' in (await folder.read())));
  await runner.press('Undo');
  await until(async () => 'theirs.flow.json' in (await folder.read()));
});

runnerTest('a flow does not overwrite another that has taken over its file', async (runner) => {
  const folder = await folderOf(runner);
  const FILE = 'save-a-note.flow.json';
  const idsInFiles = async () => Object.values(await folder.read()).map((text) => /"id": ?"(\w+)"/.exec(text)?.[1]);
  await runner.open(noteFlow());
  await runner.link('Settings').click();
  await runner.press('Link a folder');
  await until(async () => (await runner.stored()).flowHeads[0].file);

  await folder.write(FILE, JSON.stringify(noteFlow({ id: 'branch', name: 'From a branch' })));
  await runner.page.evaluate(() => dispatchEvent(new Event('focus')));
  await runner.sees('Read 1 flow');
  await runner.go('/flows/note');
  await runner.sees('No file copy');
  await rename(runner, 'Edited');
  await until(async () => (await idsInFiles()).includes('note'));
  assert.deepEqual((await idsInFiles()).sort(), ['branch', 'note']);
});

runnerTest(
  'an edit from a form that another tab has overtaken is refused, and the file equals what is shown',
  async (runner) => {
    await runner.open(noteFlow());
    const other = await runner.secondTab();
    await other.go('/flows/note');
    for (const [tab, text] of [
      [runner, 'Mine'],
      [other, 'Theirs'],
    ]) {
      await tab.press(/^Type 'Milk'/);
      await tab.field('Text').fill(text);
    }
    await other.press('Save');
    await other.button(/^Type 'Theirs'/).waitFor();
    await other.page.close();

    await runner.button(/^Type 'Theirs'/).waitFor();
    await runner.press('Save');
    await runner.sees('was not saved');
    assert.equal(await runner.field('Text').inputValue(), 'Mine');
    assert.equal((await runner.exported()).steps[1].args.text, 'Theirs');
  },
);

runnerTest('flows survive an app that clears the site data during a run', async (runner) => {
  await runner.open(noteFlow(), noteFlow({ id: 'other', name: 'Other' }));
  await runner.page.evaluate(async () => {
    const { result } = await new Promise(
      (done) => (indexedDB.open('heal-sdk').onsuccess = ({ target }) => done(target)),
    );
    result
      .transaction('baselines', 'readwrite')
      .objectStore('baselines')
      .put(new Blob(['png']), ['other', 'look']);
    result.close();
  });
  site.app.wipe = true;
  await runner.run('Run Save a note');
  await runner.link('Report').click();
  await runner.sees('put back from this');
  await runner.button(/Click Save/).waitFor();
  assert.deepEqual(await flowNames(runner), ['Other', 'Save a note']);
  assert.equal((await runner.stored()).baselines.length, 1);
});

runnerTest(
  'a database that was wiped between visits is reported, and an export brings everything back',
  async (runner) => {
    await runner.open(noteFlow(), noteFlow({ id: 'other', name: 'Other' }));
    await runner.link('Settings').click();
    await runner.set('Retries', '2');
    await runner.choose('Theme', 'Dark');
    const everything = await runner.download(() => runner.press('Export everything'));
    await runner.page.goto(`${site.origin}/app/`);
    await runner.page.evaluate(
      () => new Promise((done) => (indexedDB.deleteDatabase('heal-sdk').onsuccess = () => done())),
    );

    await runner.go('/settings');
    await runner.sees("Heal's database was deleted");
    await runner.chooseFiles('Open files', { 'renamed.json': everything });
    await runner.sees('Opened 2 flows');
    await runner.link('Settings').click();
    assert.equal(await runner.field('Retries').inputValue(), '2');
  },
);

runnerTest('old runs are pruned and purged, and flows stay', async (runner) => {
  await runner.go('/settings');
  await runner.set('Keep at most', '1');
  await runner.choose('Theme', 'Light');
  let run;
  for (let runs = 0; runs < 2; runs++) run = await runner.page.evaluate((flow) => heal.run(flow), noteFlow());
  await until(async () => (await runner.stored()).runs.map(({ id }) => id).join() === run.id);

  await runner.link('Settings').click();
  await runner.press('Delete all runs');
  await runner.press('Delete');
  await runner.page.getByRole('dialog').waitFor({ state: 'detached' });
  const { runs, runEvents, captures, flows } = await runner.stored();
  assert.deepEqual([runs, runEvents, captures, flows.length], [[], [], [], 1]);
});

runnerTest('a database of version 1 opens, with its flow, runs and heal', async (runner) => {
  await runner.page.goto(`${site.origin}/app/`);
  await runner.page.evaluate(
    async ({ version, stores }) => {
      const request = indexedDB.open('heal-sdk', version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, indexes, records } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPath);
          for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
        }
      };
      await new Promise((done) => (request.onsuccess = () => done(request.result.close())));
    },
    JSON.parse(await fixture('database.json')),
  );

  await runner.go('/runs');
  await runner.page
    .getByRole('row', { name: /Healed/ })
    .getByRole('link')
    .click();
  await runner.link('Review').click();
  await runner.press('Approve');
  await runner.sees('Approved 1 heal');
  site.app.changed = true;
  await runner.link('Flows').click();
  await runner.run('Run all');
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'passed', 'passed']);
});

for (const name of ['note.flow.json', 'all.workspace.json']) {
  runnerTest(`${name} of version 1 opens and runs`, async (runner) => {
    await runner.go('/flows');
    await runner.chooseFiles('Open files', { [name]: await fixture(name) });
    await runner.run();
    assert.deepEqual(site.saved, [{ title: 'Milk', pin: '' }]);
  });
}

// TiddlyWiki on Node: one page that redraws as you type, icon buttons, an editor in a frame and a native confirm.
const release = (version) => ({ version, npm: [`tiddlywiki@${version}`] });
const SEEDS = { Shopping: 'Milk and eggs', Reading: 'Emma', '$:/DefaultTiddlers': 'Shopping Reading' };
const button = (hint) => `.tc-tiddler-controls button[title^="${hint}"]`;

export default {
  releases: { old: release('5.1.23'), new: release('5.4.1') },
  path: '/',
  mainWrite: /^PUT /,
  start(server) {
    const tiddlywiki = `${server.home}/node_modules/tiddlywiki/tiddlywiki.js`;
    server.exec('node', [tiddlywiki, 'wiki', '--init', 'server']);
    Object.entries(SEEDS).forEach(([title, text], index) =>
      server.write(`wiki/tiddlers/${index}.tid`, `title: ${title}\n\n${text}`),
    );
    server.spawn('node', [tiddlywiki, 'wiki', '--listen', 'host=127.0.0.1', `port=${server.port}`]);
  },
  async job({ page, click, fill, press, type, see }) {
    const text = page.frameLocator('iframe.tc-edit-texteditor').locator('textarea');
    await click('.tc-page-controls button[class*="new-tiddler"]');
    await fill('input.tc-titlebar', 'Trip to Oslo');
    await fill('.tc-edit-add-tag input', 'travel');
    await click('.tc-add-tag-button button');
    await fill(text, 'Book the train');
    await fill('.tc-edit-field-add-name-wrapper input, .tc-edit-field-add-name input', 'budget');
    await fill('.tc-edit-field-add-value input', '900');
    await click('.tc-edit-field-add button:text-is("add")');
    await click(button('Confirm'));
    await click(`[data-tiddler-title="Reading"] ${button('Edit')}`);
    await click(text);
    await press('End');
    await type(' and Dune');
    await click(button('Confirm'));
    await click(`[data-tiddler-title="Trip to Oslo"] ${button('Close')}`);
    await fill('.tc-search input', 'Oslo');
    await click('.tc-search-drop-down a:text-is("Trip to Oslo")');
    await click(`[data-tiddler-title="Shopping"] ${button('More')}`);
    await click('.tc-drop-down button[title^="Clone"]');
    await click(button('Confirm'));
    await click(`[data-tiddler-title="Shopping 1"] ${button('Edit')}`);
    await click(button('Delete'));
    await see('body:not(.tc-dirty)');
  },
  async state({ origin }) {
    const get = async (path) => (await fetch(`${origin}/recipes/default/${path}`)).json();
    const tiddlers = await Promise.all(
      (await get('tiddlers.json')).map(({ title }) => get(`tiddlers/${encodeURIComponent(title)}`)),
    );
    return Object.fromEntries(
      tiddlers.map(({ title, text, tags, fields }) => [title, [text, tags, fields?.budget].filter(Boolean)]),
    );
  },
  expected: (runs) => ({
    Reading: ['Emma' + ' and Dune'.repeat(runs)],
    Shopping: ['Milk and eggs'],
    'Trip to Oslo': ['Book the train', 'travel', '900'],
  }),
};

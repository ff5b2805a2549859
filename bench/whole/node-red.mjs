// Node-RED's editor: a sign-in, nodes dragged onto an SVG sheet and wired, trays that slide in, a search and a deployment.
const password = 'plum-Tree-4821';
const release = (version) => ({ version, npm: [`node-red@${version}`] });
const settings = (port) => `module.exports = {
  uiHost: '127.0.0.1', uiPort: ${port}, flowFile: 'flows.json', credentialSecret: false, telemetry: { enabled: false, updateNotification: false },
  externalModules: { palette: { allowInstall: false } }, editorTheme: { tours: false, palette: { catalogues: [] } },
  adminAuth: {
    type: 'credentials',
    users: async (username) => ({ username, permissions: '*' }),
    authenticate: async (username, password) => (password === '${password}' ? { username, permissions: '*' } : null),
  },
}`;
const SHEET = '#red-ui-workspace-chart';
const node = (label) => `.red-ui-flow-node-group:has(.red-ui-flow-node-label:has-text("${label}"))`;

export default {
  releases: { old: release('2.2.3'), new: release('4.1.8') },
  path: '/',
  password,
  mainWrite: /^POST \/flows/,
  start(server) {
    server.write('settings.js', settings(server.port));
    server.write('flows.json', JSON.stringify([{ id: 'main', type: 'tab', label: 'Main' }]));
    server.spawn('node', [
      `${server.home}/node_modules/node-red/red.js`,
      '--userDir',
      server.data,
      '--settings',
      `${server.data}/settings.js`,
    ]);
  },
  async job({ click, doubleClick, drag, fill, press, see }) {
    const place = (type, x, y) => drag(`.red-ui-palette-node[data-palette-type="${type}"]`, SHEET, { x, y });
    await fill('#node-dialog-login-username', 'ada');
    await fill('#node-dialog-login-password', password);
    await click('#node-dialog-login-submit');
    await see('.red-ui-tab:has-text("Main")');
    await click('.red-ui-tab-button.red-ui-tabs-add a');
    await place('inject', 150, 150);
    await place('debug', 450, 150);
    await place('comment', 300, 300);
    await drag(
      `${node('timestamp')} .red-ui-flow-port-output .red-ui-flow-port`,
      '.red-ui-flow-port-input .red-ui-flow-port',
    );
    await doubleClick(`${node('timestamp')} > .red-ui-flow-node`);
    await fill('#node-input-name', 'Every minute');
    await click('#node-dialog-ok');
    await doubleClick('.red-ui-flow-node-group:has(.red-ui-flow-port-input) > .red-ui-flow-node');
    await fill('#node-input-name', 'Log');
    await click('#node-input-console');
    await click('#node-dialog-ok');
    await click('#red-ui-header-button-sidemenu');
    await click('#menu-item-search');
    await fill('.red-ui-search input', 'comment');
    await click('.red-ui-search-result');
    await click(`${node('comment')} > .red-ui-flow-node`);
    await press('Delete');
    await click('#red-ui-header-button-deploy');
    await see('.red-ui-notification:has-text("Successfully deployed")');
  },
  state(server) {
    const all = JSON.parse(server.read('flows.json'));
    const nodes = all.filter(({ type }) => type !== 'tab');
    const wired = ({ wires }) => wires.flat().map((id) => all.find((other) => other.id === id).name);
    return {
      tabs: all.length - nodes.length,
      nodes: nodes.map((node) => [node.type, node.name, !!node.console, ...wired(node)]),
    };
  },
  expected: (runs) => ({
    tabs: 1 + runs,
    nodes: Array(runs)
      .fill([
        ['inject', 'Every minute', false, 'Log'],
        ['debug', 'Log', true],
      ])
      .flat(),
  }),
};

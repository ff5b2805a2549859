// JupyterLab: a token sign-in, a launcher, CodeMirror 5 and then 6, a kernel behind a WebSocket, context menus and dialogs.
import { readdirSync } from 'node:fs';

const password = 'plum-Tree-4821';
const release = (version) => ({ version, conda: [`jupyterlab=${version}`, 'python=3.11'] });
const file = (name) => `.jp-DirListing-itemText:has-text("${name}")`;
const item = (label) => `.lm-Menu-itemLabel:text-is("${label}")`;

export default {
  releases: { old: release('3.6.8'), new: release('4.4.10') },
  path: '/login',
  password,
  mainWrite: /^DELETE \/api\/contents\/notes/,
  start(server) {
    const config = {
      ServerApp: {
        ip: '127.0.0.1',
        port: server.port,
        port_retries: 0,
        token: password,
        root_dir: 'files',
        allow_root: true,
        open_browser: false,
      },
      LabApp: {
        news_url: null,
        check_for_updates_class: 'jupyterlab.NeverCheckForUpdate',
        ...(server.isNew && { extension_manager: 'readonly' }),
      },
      KernelManager: { transport: 'ipc', ip: `${server.data}/kernel` },
    };
    server.write('.jupyter/jupyter_server_config.json', JSON.stringify(config));
    server.write(
      '.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings',
      '{"fetchNews":"false","checkForUpdates":false}',
    );
    for (const name of ['notes.txt', 'prices.csv']) server.write(`files/${name}`, 'a,b\n');
    server.spawn('jupyter-lab', [`--config=${server.data}/.jupyter/jupyter_server_config.json`]);
  },
  async job({ click, fill, press, type, see }) {
    await fill('#password_input', password);
    await click('#login_submit');
    await see('.jp-LauncherCard');
    await click('.jp-LauncherCard[data-category=Notebook]');
    await see('#jp-main-statusbar :text("Idle")');
    await click('.jp-Cell .jp-InputArea-editor');
    await type('total = 6 * 7');
    await press('Shift+Enter');
    await type('print(total)');
    await press('Shift+Enter');
    await see('.jp-OutputArea-output:has-text("42")');
    await click(
      '.jp-NotebookPanel-toolbar [data-command="docmanager:save"], .jp-NotebookPanel-toolbar [title^="Save"]',
    );
    await fill('.jp-Dialog input[type=text], .jp-Dialog input.jp-mod-styled', 'report.ipynb');
    await click('.jp-Dialog .jp-mod-accept');
    await click(file('notes.txt'), { button: 'right' });
    await click(item('Duplicate'));
    await click(file('notes-Copy1.txt'), { button: 'right' });
    await click('.lm-Menu-item[data-command="filebrowser:delete"]');
    await click('.jp-Dialog .jp-mod-accept');
    await click('.lm-MenuBar-itemLabel:text-is("File")');
    await click(item('Close All Tabs'));
  },
  state(server) {
    const files = readdirSync(`${server.data}/files`).filter((name) => !name.startsWith('.'));
    const { cells = [] } = files.includes('report.ipynb') ? JSON.parse(server.read('files/report.ipynb')) : {};
    return { files, cells: cells.map(({ source, outputs }) => [source, ...outputs.map(({ text }) => text)].flat()) };
  },
  expected: () => ({
    files: ['notes.txt', 'prices.csv', 'report.ipynb'],
    cells: [['total = 6 * 7'], ['print(total)', '42\n'], []],
  }),
};

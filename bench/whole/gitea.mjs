// Gitea: pages from the server with lists that a script draws, Monaco, a Markdown field, commit hashes and times that age.
const password = 'plum-Tree-4821';
const release = (version) => ({ version, conda: [`gitea=${version}`] });
const config = ({ port, data }) => `WORK_PATH = ${data}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
PUBLIC_URL_DETECTION = auto
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;
const headers = { authorization: `Basic ${btoa(`ada:${password}`)}`, 'content-type': 'application/json' };
const api = async ({ origin }, path, body) =>
  (
    await fetch(`${origin}/api/v1/${path}`, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })
  ).json();

export default {
  releases: { old: release('1.25.4'), new: release('1.25.5') },
  path: '/user/login',
  password,
  mainWrite: /^POST \/ada\/shop\/_new/,
  start(server) {
    const flags = ['--config', `${server.data}/app.ini`];
    const user = ['--username', 'ada', '--password', password, '--email', 'ada@example.test'];
    server.write('app.ini', config(server));
    server.exec('gitea', [...flags, 'migrate']);
    server.exec('gitea', [...flags, 'admin', 'user', 'create', ...user, '--must-change-password=false']);
    server.spawn('gitea', [...flags, 'web']);
  },
  async seed(server) {
    await api(server, 'user/repos', { name: 'shop', auto_init: true, readme: 'Default', issue_labels: 'Default' });
    for (const title of ['Slow search', 'Wrong total']) await api(server, 'repos/ada/shop/issues', { title });
  },
  async job({ click, fill, press, type, see }) {
    await fill('#user_name', 'ada');
    await fill('#password', password);
    await click('button:has-text("Sign In")');
    await click('.repo-owner-name-list a:has-text("ada/shop")');
    await click('button:has-text("Add File")');
    await click('a:has-text("New File")');
    await fill('#file-name', 'prices.txt');
    await click('.monaco-editor .view-lines');
    await type('tea 4');
    await press('Enter');
    await type('milk 2');
    await click('#commit-button');
    await see('.code-inner:has-text("milk 2")');
    await click('overflow-menu a:has-text("Issues")');
    await click('a:has-text("New Issue")');
    await fill('#issue_title', 'Add coffee');
    await fill('textarea[name=content]', 'It is **not** in the list.');
    await click('.issue-sidebar-combo .dropdown:has-text("Labels")');
    await click('.issue-sidebar-combo .menu .item:has-text("enhancement")');
    await click('#issue_title');
    await click('button:has-text("Create Issue")');
    await see('.issue-title:has-text("Add coffee")');
    await click('overflow-menu a:has-text("Issues")');
    await click('#issue-list .flex-item:has-text("Slow search") input[type=checkbox]');
    await click('#issue-actions button:has-text("Close")');
    await click('#issue-filters a:has-text("Closed")');
    await see('#issue-list :text("Slow search")');
  },
  async state(server) {
    const issues = await api(server, 'repos/ada/shop/issues?state=all');
    const { content = '' } = await api(server, 'repos/ada/shop/contents/prices.txt');
    return {
      prices: atob(content ?? '').split(/\r?\n/),
      issues: issues
        .map(({ title, state, body, labels }) => [title, state, body, ...labels.map(({ name }) => name)])
        .sort(),
    };
  },
  expected: () => ({
    prices: ['tea 4', 'milk 2'],
    issues: [
      ['Add coffee', 'open', 'It is **not** in the list.', 'enhancement'],
      ['Slow search', 'closed', ''],
      ['Wrong total', 'open', ''],
    ],
  }),
};

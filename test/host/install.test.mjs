// The two ways to get the package, each into a project outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import { findBrowser } from '../../scripts/built/browser.mjs';
import { project, start } from './support/cli.mjs';
import { ROOT, startSite } from './support/site.mjs';

const EXAMPLE = join(ROOT, 'examples/web-test-runner');
const NOT_IN_A_CLONE = /^(\.git|node_modules|dist|tmp|bench|test-results)$/;

const app = await startSite({
  '/': readFileSync(join(EXAMPLE, 'app/index.html'), 'utf8'),
  '/list.js': sirv(join(EXAMPLE, 'app')),
});
const { version } = JSON.parse(readFileSync(join(ROOT, 'node_modules/playwright-core/package.json')));

/** Through a shell, since on Windows npm is a batch file. */
async function succeeds(command, { folder }) {
  const env = { CHROME_PATH: findBrowser(), npm_config_prefer_offline: 'true', NO_COLOR: '1' };
  const { code, output } = await start(command, [], { cwd: folder, env, shell: true }).done;
  assert.equal(code, 0, `${command}\n${output}`);
  return output;
}

async function assertRunsAFlow(source) {
  const user = project({ 'package.json': '{}' });
  cpSync(join(EXAMPLE, 'flows'), user.path('flows'), { recursive: true });
  const output = await succeeds(
    `npm install --save-dev --no-audit --no-fund "${source}" playwright-core@${version}`,
    user,
  );
  assert.doesNotMatch(output, /warn install-scripts.*heal-sdk/);
  assert.match(await succeeds(`npx --no heal run flows --base-url ${app.origin}`, user), /^1 passed, 0 failed/m);
}

test('installed from the tarball, the command runs a flow', async () => {
  const packed = project();
  await succeeds(`npm pack --ignore-scripts "${ROOT.slice(0, -1)}"`, packed);
  await assertRunsAFlow(packed.path(packed.list()[0]));
});

test('so it does from a git URL, where nothing is built', async () => {
  const repository = project();
  cpSync(ROOT, repository.folder, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.test(relative(ROOT, path)) });
  const author = '-c user.name=Test -c user.email=test@example.test -c commit.gpgsign=false';
  await succeeds(
    `git init --quiet && git add --all && git ${author} commit --quiet --no-verify --message All`,
    repository,
  );
  await assertRunsAFlow(`git+${pathToFileURL(repository.folder)}`);
});

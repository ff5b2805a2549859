import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { findBrowser } from '../../scripts/built/browser.mjs';

const disk = mkdtempSync(join(tmpdir(), 'heal-browsers-'));
after(() => rmSync(disk, { recursive: true }));

function install(path) {
  const file = join(disk, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '');
  return file;
}

test('finds a browser in the usual places of Linux, macOS and Windows', () => {
  const linux = install('bin/chromium');
  const mac = install('home/Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  const windows = install('programs/Microsoft/Edge/Application/msedge.exe');

  assert.equal(findBrowser({ platform: 'linux', env: { PATH: join(disk, 'bin') } }), linux);
  assert.equal(findBrowser({ platform: 'darwin', env: { HOME: join(disk, 'home') } }), mac);
  assert.equal(findBrowser({ platform: 'win32', env: { 'PROGRAMFILES(X86)': join(disk, 'programs') } }), windows);
  assert.equal(findBrowser({ platform: 'linux', env: { PATH: join(disk, 'empty') } }), undefined);
});

test('CHROME_PATH may be in quotes, as cmd.exe keeps them, or name an app of macOS', () => {
  const windows = install('Program Files/chrome.exe');
  const mac = install('Brave Browser.app/Contents/MacOS/Brave Browser');

  assert.equal(findBrowser({ platform: 'win32', env: { CHROME_PATH: `"${windows}" ` } }), windows);
  assert.equal(findBrowser({ platform: 'darwin', env: { CHROME_PATH: join(disk, 'Brave Browser.app/') } }), mac);
});

test('CHROME_PATH wins, and a wrong one is an error even when a browser is installed', () => {
  const PATH = dirname(install('bin/chromium'));
  const own = install('own/browser');

  assert.equal(findBrowser({ platform: 'linux', env: { PATH, CHROME_PATH: own } }), own);
  assert.throws(
    () => findBrowser({ platform: 'linux', env: { PATH, CHROME_PATH: disk } }),
    /CHROME_PATH .* not a file/,
  );
});

// `heal mcp` beside @playwright/mcp on the demo shop, through the same MCP client and in the same browser program: the
// time of a snapshot and of a click, and the snapshot's size. The two take turns, and the medians count.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { findBrowser, QUIET_ARGS, serveDist } from '../../scripts/built/browser.mjs';
import { fail, HEAL, inProject, runNpm } from '../../scripts/project.mjs';

const PEER_VERSION = '0.0.86';
/** Whatever one server still does after its answer must not count against the other. */
const PAUSE_MS = 300;
const { values } = parseArgs({ options: { rounds: { type: 'string', default: '15' } } });

const peerFolder = inProject('tmp', `playwright-mcp-${PEER_VERSION}`);
const peer = join(peerFolder, 'node_modules/@playwright/mcp/cli.js');
if (!existsSync(peer)) {
  mkdirSync(peerFolder, { recursive: true });
  writeFileSync(
    join(peerFolder, 'package.json'),
    JSON.stringify({ dependencies: { '@playwright/mcp': PEER_VERSION } }),
  );
  if (await runNpm('install --ignore-scripts --loglevel=error', { cwd: peerFolder }))
    fail('Could not install @playwright/mcp.');
}

const cwd = mkdtempSync(join(tmpdir(), 'heal-bench-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));
const launchOptions = { executablePath: findBrowser(), args: QUIET_ARGS, chromiumSandbox: false };
writeFileSync(
  join(cwd, 'peer.json'),
  JSON.stringify({ browser: { browserName: 'chromium', isolated: true, launchOptions } }),
);
const server = await serveDist({ port: 24_800 });

async function connect(name, args) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env: process.env }));
  async function call(tool, args = {}) {
    const startedAt = performance.now();
    const { content, isError } = await client.callTool({ name: `browser_${tool}`, arguments: args });
    if (isError) fail(`${name}: ${content[0].text}`);
    return { text: content[0].text, time: performance.now() - startedAt };
  }
  return { name, client, call, samples: new Map() };
}

const contenders = [
  await connect('Heal', [HEAL, 'mcp', '--headless']),
  await connect('@playwright/mcp', [peer, '--headless', '--config', 'peer.json']),
];

const note = ({ samples }, what, value) => samples.set(what, [...(samples.get(what) ?? []), value]);

/** Takes a snapshot of a page, and clicks the first element in it that starts like `line`. */
async function visit(contender, page, line) {
  await sleep(PAUSE_MS);
  const { text, time } = await contender.call('snapshot');
  note(contender, `${page}: snapshot, ms`, time);
  note(contender, `${page}: snapshot, bytes`, Buffer.byteLength(text));
  const target = /\[ref=(\w+)\]/.exec(text.slice(text.indexOf(`- ${line}`)))[1];
  note(contender, `${page}: click, ms`, (await contender.call('click', { target })).time);
}

for (let round = 0; round < Number(values.rounds); round++) {
  for (const contender of round % 2 ? contenders.toReversed() : contenders) {
    const { call } = contender;
    await call('navigate', { url: server.demoUrl });
    await call('evaluate', { function: '() => { localStorage.clear(); sessionStorage.clear(); }' });
    await call('navigate', { url: server.demoUrl });
    await call('type', { target: 'input[type=email]', text: 'ada@example.com' });
    await call('type', { target: 'input[type=password]', text: 'any-password-1' });
    await visit(contender, 'sign-in', 'button "Sign in"');
    await call('wait_for', { text: 'Harbour Teapot' });
    await visit(contender, 'products', 'button "Add to cart"');
    await visit(contender, 'products again', 'link "Cart');
    await call('wait_for', { text: 'Checkout' });
    await visit(contender, 'cart', 'link "Checkout"');
  }
}

const median = (all) => all.toSorted((a, b) => a - b)[Math.floor(all.length / 2)];
const rows = [...contenders[0].samples.keys()].map((what) => {
  const [ours, theirs] = contenders.map(({ samples }) => median(samples.get(what)));
  return [
    what,
    { Heal: Math.round(ours), '@playwright/mcp': Math.round(theirs), ratio: Number((ours / theirs).toFixed(2)) },
  ];
});
console.table(Object.fromEntries(rows));
await Promise.all([server.close(), ...contenders.map(({ client }) => client.close())]);

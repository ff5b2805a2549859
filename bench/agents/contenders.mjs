// `heal mcp` and @playwright/mcp, through the same MCP client and in the same browser program.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { fail, HEAL, inProject, runNpm } from '../../scripts/project.mjs';

const PEER_VERSION = '0.0.86';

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

const ARGUMENTS = {
  Heal: [HEAL, 'mcp', '--headless', '--tools', 'core'],
  '@playwright/mcp': [peer, '--headless', '--config', 'peer.json'],
};

export const CONTENDERS = Object.keys(ARGUMENTS);

export async function connect(name) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ARGUMENTS[name], cwd, env: process.env }),
  );
  async function attempt(tool, args = {}) {
    const startedAt = performance.now();
    const { content, isError } = await client.callTool({ name: `browser_${tool}`, arguments: args });
    return { text: content[0].text, isError, time: performance.now() - startedAt };
  }
  async function call(tool, args) {
    const reply = await attempt(tool, args);
    return reply.isError ? fail(`${name}: ${reply.text}`) : reply;
  }
  return { name, client, attempt, call };
}

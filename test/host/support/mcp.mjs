import assert from 'node:assert/strict';
import { after } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { HEAL } from './cli.mjs';

/** The SDK's client on a real `heal mcp`. `call` and `fails` give the result's text. */
export async function startAgent(
  { folder },
  flags = [],
  env = {},
  server = { command: process.execPath, args: [HEAL, 'mcp'] },
) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [...server.args, '--headless', ...flags];
  await client.connect(
    new StdioClientTransport({
      command: server.command,
      args,
      cwd: folder,
      env: { ...process.env, ...env },
      stderr: 'ignore',
    }),
  );
  after(() => client.close());
  const agent = {
    client,
    /** All that the agent has been told. */
    heard: '',
    tools: async () => (await client.listTools()).tools,
    async send(name, args, isError) {
      const result = await client.callTool({ name, arguments: args }, { timeout: 120_000 });
      const { text } = result.content[0];
      agent.heard += text;
      assert.equal(!!result.isError, isError, `${name}: ${text}`);
      return text;
    },
    call: (name, args = {}) => agent.send(name, args, false),
    fails: (name, args = {}) => agent.send(name, args, true),
    json: async (name, args) => JSON.parse(/```json\n(.*?)\n```/s.exec(await agent.call(name, args))[1]),
    /** The ref of the first line that starts like `line`, after the text `below`. */
    async ref(line, below = '') {
      const snapshot = await agent.call('browser_snapshot');
      const at = snapshot.indexOf(`- ${line}`, snapshot.indexOf(below));
      assert.ok(at >= 0, `${line} is not in ${snapshot}`);
      return /\[ref=(\w+)\]/.exec(snapshot.slice(at))[1];
    },
  };
  return agent;
}

import { once } from 'node:events';
import { Option, type Command } from 'commander';
import type { SessionFlags } from '../../agent/open-session.js';
import type { ToolSet } from '../../agent/mcp/offered-tools.js';
import { aborted, onInterrupt } from '../interrupts.js';
import { withAttachOptions, withSessionOptions } from '../session-options.js';
import { warn } from '../terminal.js';

const hasScreen = (): boolean => process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export function addMcp(program: Command): void {
  withAttachOptions(withSessionOptions(program.command('mcp')))
    .description('Give a coding agent a browser, as an MCP server over stdio.')
    .option('--headless', 'hide the browser, as on a machine with no screen')
    .addOption(
      new Option('--tools <set>', 'parity has the tools of @playwright/mcp; core adds flows and checks')
        .choices(['parity', 'core', 'all'])
        .default('all'),
    )
    .action(async ({ headless, tools, ...flags }: SessionFlags & { headless?: boolean; tools: ToolSet }) => {
      const [{ openSession }, { serveMcp }] = await Promise.all([
        import('../../agent/open-session.js'),
        import('../../agent/mcp/mcp-server.js'),
      ]);
      const host = await openSession({ ...flags, headed: !headless && hasScreen() });
      if (host.invitation) warn(host.invitation);
      const over = Promise.race([aborted(onInterrupt()), once(process.stdin, 'end'), once(process.stdin, 'close')]);
      const server = serveMcp(host.session, tools, host.invitation);
      await over.catch(() => undefined);
      await Promise.all([server.close(), host.close()]);
    });
}

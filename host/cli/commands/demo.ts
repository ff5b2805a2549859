import type { Command } from 'commander';
import { portNumber } from '../option-values.js';
import { keepServing } from '../serve-site.js';
import { say } from '../terminal.js';

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('Serve the runner page with a demo shop, to see a flow heal.')
    .option('--port <n>', 'the port to listen on', portNumber)
    .option('--no-open', 'only print the URL')
    .action(async ({ port, open }: { port?: number; open: boolean }) => {
      const server = await (await import('../../dev-server/serve-dist.js')).serveDist({ port });
      say(`  Runner page  ${server.runnerUrl}\n  Demo shop    ${server.demoUrl}`);
      await keepServing(server, server.runnerUrl, open);
    });
}

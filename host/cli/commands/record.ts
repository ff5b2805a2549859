import type { Command } from 'commander';
import { serveSite, withSiteOptions, type SiteFlags } from '../serve-site.js';

export function addRecord(program: Command): void {
  const command = program
    .command('record')
    .description('Open a page in your browser, record a flow there, and save it as a file.')
    .argument('<url>', 'the page to start on')
    .option('--name <name>', "the flow's name (default: the page's title)");
  withSiteOptions(command).action((url: string, flags: SiteFlags & { name?: string }) =>
    serveSite(url, flags, { name: flags.name }),
  );
}

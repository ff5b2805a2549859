import type { Command } from 'commander';
import { serveSite, withSiteOptions, type SiteFlags } from '../serve-site.js';

export function addStart(program: Command): void {
  const command = program
    .command('start')
    .description('Add the recorder and the runner page to a site, through a proxy on this machine.')
    .requiredOption('--target <url>', "the site's URL");
  withSiteOptions(command).action((flags: SiteFlags & { target: string }) => serveSite(flags.target, flags));
}

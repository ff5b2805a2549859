import type { Command } from 'commander';
import { RESULTS_FOLDER } from '../../git-ignore.js';
import { portNumber } from '../option-values.js';
import { keepServing } from '../serve-site.js';
import { say } from '../terminal.js';
import { expandWildcards } from '../wildcards.js';

const REVIEW_PORT = 4329;

export function addReview(program: Command): void {
  program
    .command('review')
    .description("Review a run's heals and screenshots in the browser. Approving writes the flow files and baselines.")
    .argument('[results...]', 'folders to search for *.heal.jsonl, or such files', [RESULTS_FOLDER])
    .option('--port <n>', 'the port to listen on', portNumber, REVIEW_PORT)
    .option('--no-open', 'only print the URL')
    .action(async (paths: string[], { port, open }: { port: number; open: boolean }) => {
      const { serveReview } = await import('../../results/serve-review.js');
      const server = await serveReview(expandWildcards(paths), { port, onWritten: (file) => say(`Wrote ${file}`) });
      say(`  Review at  ${server.url}`);
      await keepServing(server, server.url, open);
    });
}

import type { Flow } from '../../sdk/model/flow.js';
import { problemOf, problemText, usageError } from '../../sdk/model/problem.js';
import { loadFlow, requireFlowFiles } from './flow-files.js';
import { loadNeeded } from './needs.js';
import { loadTraffic, type NetworkOptions } from './traffic-files.js';

export interface Selection extends NetworkOptions {
  paths: readonly string[];
  /** A flow with any of these is chosen. */
  tags?: readonly string[];
  suites?: readonly string[];
  shard?: { index: number; count: number };
}

/** What is kept of a flow until its turn comes, so that a large suite needs no more memory than a small one. */
export interface FlowEntry extends Pick<Flow, 'name' | 'suite' | 'secrets'> {
  file: string;
}

const MAX_FAULTS_SHOWN = 10;

const anyOf = (wanted: readonly string[] = [], present: readonly (string | undefined)[] = []): boolean =>
  !wanted.length || wanted.some((one) => present.some((other) => other?.toLowerCase() === one.toLowerCase()));

/** Checks every file before anything runs. Only a shard may be empty. */
export async function selectFlows({ paths, tags, suites, shard, ...network }: Selection): Promise<FlowEntry[]> {
  const files = requireFlowFiles(paths);
  const chosen: FlowEntry[] = [];
  const faults: string[] = [];
  for (const file of files) {
    try {
      const flow = await loadFlow(file);
      const { name, suite, secrets } = flow;
      await loadNeeded(file, flow);
      if (!anyOf(tags, flow.tags) || !anyOf(suites, [suite])) continue;
      await loadTraffic(file, network);
      chosen.push({ file, name, suite, secrets });
    } catch (error) {
      const text = problemText(problemOf(error));
      faults.push(text.includes(file) ? text : `${file}: ${text}`);
    }
  }
  if (faults.length) {
    const count = faults.length === 1 ? 'One flow file is' : `${faults.length} flow files are`;
    throw usageError(`${count} not valid, so nothing was run.`, faults.slice(0, MAX_FAULTS_SHOWN).join('\n'), '');
  }
  if (!chosen.length)
    throw usageError(
      'There is no flow.',
      `None of the ${files.length} has that tag or suite.`,
      'Check --tag and --suite.',
    );
  return shard ? chosen.filter((_, index) => index % shard.count === shard.index - 1) : chosen;
}

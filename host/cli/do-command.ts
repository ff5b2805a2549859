import { splitChain } from '../../sdk/agent/scripts/chain-syntax.js';
import { runChain, type ChainReport } from '../../sdk/agent/scripts/chain.js';
import { HealError, usageError } from '../../sdk/model/problem.js';
import { keepEvidence } from '../agent/evidence.js';
import { openSession, type SessionFlags } from '../agent/open-session.js';
import { onInterrupt } from './interrupts.js';
import { exitCodeFor, printJson } from './terminal.js';

/** Resolves to the exit code. */
export async function doCommand(chain: string, flags: SessionFlags): Promise<number> {
  if (!splitChain(chain).length)
    throw usageError(
      'There is nothing to do.',
      'The chain has no command.',
      'Write it like "goto http://localhost:3000; text h1".',
    );
  const host = await openSession(flags);
  const signal = onInterrupt();
  signal.addEventListener('abort', () => void host.close());
  try {
    const { value, problem } = await host.session.use((driver) => runChain(chain, driver));
    if (problem) throw new HealError(problem);
    const report = value as ChainReport;
    const last = report.results.at(-1);
    if (last?.problem) Object.assign(last, await keepEvidence(host.browser?.stage, flags.out, 'agent_error'));
    printJson(report);
    return signal.aborted ? Number(signal.reason) : exitCodeFor(last?.problem);
  } finally {
    await host.close();
  }
}

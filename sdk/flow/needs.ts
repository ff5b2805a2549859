import type { Flow } from '../model/flow.js';
import { refusal } from '../model/problem.js';

const MAX_NEEDED = 8;

export interface NamedFlow {
  /** Whatever tells it from other flows, such as its file. */
  key: string;
  flow: Flow;
}

/** The flows that must run before this one, first one first. `find` looks up what a flow's `needs` names. */
export async function neededBy(
  start: NamedFlow,
  find: (needs: string, from: NamedFlow) => Promise<NamedFlow>,
): Promise<NamedFlow[]> {
  const chain = [start];
  for (let last = start; last.flow.needs; chain.push(last)) {
    const { key } = (last = await find(last.flow.needs, last));
    const names = [...chain, last].map(({ flow }) => `"${flow.name}"`).join(' needs ');
    const what = `"${start.flow.name}" cannot be run.`;
    if (chain.some((one) => one.key === key))
      throw refusal(
        'invalid-file',
        what,
        `Its flows need each other in a circle: ${names}.`,
        'Remove "needs" from one of them.',
      );
    if (chain.length > MAX_NEEDED)
      throw refusal(
        'invalid-file',
        what,
        `More than ${MAX_NEEDED} flows would have to run before it.`,
        'Join some of them.',
      );
  }
  return chain.slice(1).reverse();
}

// A host runs this in every document, before the app's own scripts.
import { HealError, messageOf } from '../../model/problem.js';
import { giveWayToCaller } from '../page/snapshot/refs.js';
import { PageAgent } from './page-agent.js';
import { AGENT_KEY, PageGone, type Answer } from './wire.js';

const key = Symbol.for(AGENT_KEY);

function install(): void {
  const agent = new PageAgent();
  const methods = agent as unknown as Record<string, (...args: unknown[]) => unknown>;
  const answer: Answer = async (name, args) => {
    giveWayToCaller();
    try {
      return { value: await methods[name]?.(...args), activity: agent.activity() };
    } catch (error) {
      if (error instanceof PageGone) return { gone: true };
      if (error instanceof HealError) return { problem: error.problem };
      throw new Error(messageOf(error), { cause: error });
    }
  };
  Object.defineProperty(window, key, { value: answer });
}

// A frame of its parent's origin is watched by the parent's agent.
if (!window.frameElement && !(key in window)) install();

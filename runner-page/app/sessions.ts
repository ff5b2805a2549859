// Lets a flow sign in although the user is signed in already, and finds the flows that it needs.
import { expandComponents } from '../../sdk/flow/expand-components.js';
import { neededBy } from '../../sdk/flow/needs.js';
import { namesInStep } from '../../sdk/flow/used-variables.js';
import { flowFileName } from '../../sdk/formats/flow-file-name.js';
import type { Flow } from '../../sdk/model/flow.js';
import { usageError } from '../../sdk/model/problem.js';
import { replayInBrowser, type ReplayOptions } from '../../sdk/run/replay.js';
import { firstAction, type NeededFlow } from '../../sdk/run/sign-in.js';
import { ownWrites } from '../../sdk/run/witness.js';
import { listFlows, readFlow, type OpenFlow } from '../../sdk/store/flows.js';
import type { FlowHead } from '../../sdk/store/records.js';
import { serverFolder } from './server-folder.js';

export const fileNameOf = (head: FlowHead): string => head.file?.name || flowFileName(head);

/** First one first. This page has no folders, so a path goes by its file's name. */
export async function readNeeded(flow: Flow): Promise<OpenFlow[]> {
  const opened = new Map<string, OpenFlow>();
  const chain = await neededBy({ key: flow.id, flow }, async (needs, from) => {
    const name = needs.replace(/.*[/\\]/, '');
    const [head, twin] = (await listFlows()).filter((one) => fileNameOf(one) === name);
    const found = head && !twin ? await readFlow(head.id) : undefined;
    if (!found) {
      const why = twin ? 'Several flows here have that name.' : 'No flow here has that file name.';
      throw usageError(
        `"${from.flow.name}" needs ${needs}.`,
        why,
        "Open that file, or choose another in the flow's details.",
      );
    }
    opened.set(found.flow.id, found);
    return { key: found.flow.id, flow: found.flow };
  });
  return chain.flatMap(({ key }) => opened.get(key) ?? []);
}

/** Only Heal's own servers answer this. */
async function sessionCookies(method: 'GET' | 'DELETE' | 'PUT'): Promise<{ hidden: number; aside: number }> {
  const none = { hidden: 0, aside: 0 };
  if (!serverFolder()) return none;
  const visible = document.cookie.split('; ').map((pair) => ['visible', pair.split('=')[0] ?? '']);
  const response = await fetch(`session-cookies?${new URLSearchParams(visible)}`, {
    method,
    headers: { 'x-heal': '1' },
  });
  return response.ok ? ((await response.json()) as typeof none) : none;
}

/** Whether it gives the app a secret with its first write, or before it. */
function beginsWithSecret(flow: Flow): boolean {
  const { steps } = expandComponents(flow);
  const firstWrite = steps.findIndex((step) => ownWrites(step).length > 0);
  const opening = firstWrite < 0 ? steps : steps.slice(0, firstWrite + 1);
  return opening.some((step) => namesInStep(step).some((name) => flow.secrets.includes(name)));
}

/** Opens the flow's first page, and looks for the element that it would start with. */
async function isPastSignIn({ flow, variables }: NeededFlow, options: ReplayOptions): Promise<boolean> {
  const [{ steps }, first] = [expandComponents(flow), firstAction(flow)];
  const opening = steps
    .slice(
      0,
      steps.findIndex(({ id }) => id === first?.id),
    )
    .filter(({ command }) => command === 'goto');
  if (!first || !opening.length) return false;
  const look = { id: first.id, command: 'assertVisible', optional: true, args: { target: first.args.target } };
  const probe = { ...flow, errorsRecorded: false, checkOutcomes: false, steps: [...opening, look] };
  const { run, stage } = await replayInBrowser(probe, { ...options, variables });
  await stage.close();
  return run.status === 'passed' && run.steps.at(-1)?.status === 'skipped';
}

const STILL_SIGNED_IN = 'The app is still signed in by an HttpOnly cookie, so the flow that signs in did not run.';

/** Calls `replay` with the flows that have to run first, and with the user's session out of the way if it is in it. */
export async function withSession<T>(
  own: NeededFlow,
  needed: readonly NeededFlow[],
  options: ReplayOptions,
  replay: (more: Pick<ReplayOptions, 'needed' | 'notes'>) => Promise<T>,
): Promise<T> {
  const [first = own] = needed;
  const { hidden, aside } =
    needed.length || beginsWithSecret(own.flow) ? await sessionCookies('GET') : { hidden: 0, aside: 0 };
  // A run that was cut off has left them aside.
  const canSignOut = hidden + aside > 0;
  if (aside) await sessionCookies('PUT');
  if (!(canSignOut || needed.length) || !(await isPastSignIn(first, options))) return replay({ needed });
  if (!canSignOut) return replay({ needed: needed.slice(1), notes: [STILL_SIGNED_IN] });
  await sessionCookies('DELETE');
  return replay({ needed }).finally(() => sessionCookies('PUT'));
}

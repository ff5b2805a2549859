import { readFlowFile } from '../../sdk/formats/flow-file.js';
import type { Flow } from '../../sdk/model/flow.js';
import { HealError } from '../../sdk/model/problem.js';
import { assetUrl } from '../../sdk/runtime/assets.js';
import { addFiledFlows, readFlow } from '../../sdk/store/flows.js';

const FLOW_FILE = 'checkout.flow.json';
const FLOW_ID = 'heal-demo';
const COOKIES = { restyled: 'heal-demo-style=restyled', broken: 'heal-demo-orders=broken' };

export type DemoChange = keyof typeof COOKIES;

/** Undefined where the demo is on another origin, as it is for the bookmarklet on the user's own site. */
export function demoUrl(file = ''): URL | undefined {
  const href = assetUrl(`demo/${file}`);
  const url = href === undefined ? undefined : new URL(href, location.href);
  return url?.origin === location.origin ? url : undefined;
}

/** The bundled flow's URLs start at the folder that holds the demo, and the demo takes any password. */
export function bundledDemoSetup(flow: Flow): { baseUrl: string; secrets: Record<string, string> } | undefined {
  const demo = demoUrl();
  if (flow.id !== FLOW_ID || !demo) return undefined;
  const secrets = Object.fromEntries(flow.secrets.map((name) => [name, 'any-password-will-do']));
  return { baseUrl: new URL('..', demo).href, secrets };
}

export function isDemoFlow(flow: Flow): boolean {
  const [demo, start] = [demoUrl(), flow.steps[0]?.args.url];
  return !!demo && (flow.id === FLOW_ID || (typeof start === 'string' && start.startsWith(demo.pathname)));
}

export const demoIs = (change: DemoChange): boolean => document.cookie.split('; ').includes(COOKIES[change]);

export function toggleDemo(change: DemoChange): void {
  document.cookie = `${COOKIES[change]}; path=/${demoIs(change) ? '; max-age=0' : ''}`;
}

/** Stores the demo's flow unless it is there already, and gives its id. */
export async function addDemoFlow(): Promise<string> {
  if (await readFlow(FLOW_ID)) return FLOW_ID;
  const url = demoUrl(FLOW_FILE);
  const response = url && (await fetch(url).catch(() => undefined));
  if (!response?.ok) {
    throw new HealError({
      code: 'capability-missing',
      what: 'The demo could not be opened.',
      why: 'Its folder is not beside the runner page.',
      next: 'Copy all of dist/ to your site, or record a flow in your own app.',
    });
  }
  const flow = readFlowFile(new Uint8Array(await response.arrayBuffer()), FLOW_FILE);
  await addFiledFlows([{ ...flow, id: FLOW_ID }]);
  return FLOW_ID;
}

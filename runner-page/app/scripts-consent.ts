import { html } from 'lit';
import { commandNamed } from '../../sdk/commands/catalogue.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import { updateHeads, type OpenFlow } from '../../sdk/store/flows.js';
import type { Notices } from './notices.js';

const scriptsOf = (flow: Flow): string[] =>
  expandComponents(flow)
    .steps.filter(({ command, disabled }) => !disabled && commandNamed(command)?.access === 'script')
    .map(({ args }) =>
      Object.values(args)
        .filter((value) => typeof value === 'string')
        .join('\n'),
    );

/** Shows scripts that the user has not agreed to yet. False if the user cancels. */
export async function askAboutScripts(notices: Notices, flows: readonly OpenFlow[]): Promise<boolean> {
  const unseen = flows
    .map(({ flow, head }) => ({ flow, scripts: scriptsOf(flow).filter((one) => !head.trustedScripts?.includes(one)) }))
    .filter(({ scripts }) => scripts.length);
  if (!unseen.length) return true;
  const answer = await notices.ask({
    title: 'Allow this script to run?',
    wide: true,
    body: html`<p class="muted">A script can do all that you can do on this site. Allow it only if you trust it.</p>
      ${unseen.map(
        ({ flow, scripts }) =>
          html`<h3>${flow.name}</h3>
            ${scripts.map((script) => html`<pre>${script}</pre>`)}`,
      )}`,
    confirm: 'Allow',
  });
  if (!answer) return false;
  const allowed = new Map(unseen.map(({ flow }) => [flow.id, scriptsOf(flow)]));
  await updateHeads([...allowed.keys()], ({ id }) => ({ trustedScripts: allowed.get(id) }));
  return true;
}

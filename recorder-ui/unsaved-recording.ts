import { html, nothing } from 'lit/html.js';
import type { Flow } from '../sdk/model/flow.js';
import { flowFileName } from '../sdk/formats/flow-file-name.js';
import { jsonOf } from '../sdk/util/json.js';
import { messageOf, type HealError } from '../sdk/model/problem.js';
import { draw } from './draw.js';
import { Overlay, shield } from './overlay.js';
import { toolbarStyles } from './toolbar.styles.js';

/** Calls `save`. If that fails, offers the flow as a file until it is saved or has been downloaded. True if it was saved. */
export async function saveOrOffer(flow: Flow, save: () => Promise<unknown>): Promise<boolean> {
  // The error may come from another bundle, with its own HealError class.
  const attempt = (): Promise<string | undefined> =>
    save().then(
      () => undefined,
      (error) => (error as Partial<HealError>).problem?.what ?? messageOf(error),
    );
  let failure = await attempt();
  if (failure === undefined) return true;

  const shown = new AbortController();
  const { signal } = shown;
  const href = URL.createObjectURL(new Blob([jsonOf(flow)], { type: 'application/json' }));
  let downloaded = false;
  shield(window, signal);
  addEventListener('beforeunload', (event) => downloaded || event.preventDefault(), { signal });
  const overlay = new Overlay(document, toolbarStyles, signal);

  return new Promise<boolean>((resolve) => {
    const download = (): void => {
      Object.assign(document.createElement('a'), { href, download: flowFileName(flow) }).click();
      downloaded = true;
      show();
    };
    const tryAgain = async (): Promise<void> => {
      failure = await attempt();
      if (failure === undefined) resolve(true);
      else show();
    };
    const show = (): void =>
      draw(
        html`<section class="panel" aria-label="Heal">
          <div class="notice warning" role="alert">
            <p>This recording is not saved. ${failure} Download it, and open the file in Heal when there is room.</p>
          </div>
          <div class="actions">
            <button @click=${tryAgain}>Try again</button>
            ${downloaded ? html`<button @click=${() => resolve(false)}>Close</button>` : nothing}
            <button class="primary" @click=${download}>Download</button>
          </div>
        </section>`,
        overlay,
      );
    show();
  }).finally(() => shown.abort());
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { demoUrl } from '../app/demo.js';
import { recordNewFlow } from '../app/stage-tasks.js';
import { define } from '../ui/define.js';
import { badInput, textIn } from '../ui/form-values.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles } from '../ui/part.js';
import { field } from '../ui/parts.js';

/** The address that this tab last recorded at. */
let lastAddress: string | undefined;

function addressOnThisSite(text: string): string {
  // "localhost:3000/shop" would parse as an address with the scheme "localhost".
  const typed = /^(localhost|[\w.-]+:\d+)([/?#]|$)/.test(text) ? `${location.protocol}//${text}` : text;
  const url = URL.canParse(typed, location.origin) ? new URL(typed, location.origin) : undefined;
  if (!url)
    throw badInput(`"${text}" is not an address.`, 'It could not be read as a URL.', 'Write a path such as /login.');
  if (url.origin === location.origin) return url.href;
  throw badInput(
    'That page cannot be recorded from here.',
    `Browsers let this page drive only pages of ${location.origin}.`,
    'Open Install, and use the bookmarklet on that site.',
  );
}

@define('heal-record-screen')
export class RecordScreen extends Part {
  static override styles = [
    screenStyles,
    css`
      :host {
        max-width: 608px;
        padding-top: 48px;
      }
      form.card {
        gap: 16px;
        padding: 20px;
      }
    `,
  ];

  #onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    void this.app.notices.attempt(() => {
      const url = addressOnThisSite(textIn(form, 'address').trim());
      lastAddress = url.slice(location.origin.length);
      return recordNewFlow(this.app, url, textIn(form, 'name').trim());
    });
  }

  override render(): TemplateResult {
    const demo = demoUrl('index.html')?.pathname;
    const here = this.app.router.routing === 'memory' ? location.pathname + location.search + location.hash : undefined;
    const address = lastAddress ?? here ?? demo ?? '/';
    const help =
      address === demo
        ? 'This is the demo shop. Sign in there as ada@example.com, with any password.'
        : `A page on ${location.host}.`;
    return html`<div class="heading"><h1>Record a flow</h1></div>
      <form class="card stack" @submit=${this.#onSubmit}>
        ${field('Name', html`<input name="name" placeholder="Buy a teapot" autocomplete="off" />`)}
        ${field('Start at', html`<input name="address" required autocomplete="off" value=${address} />`, help)}
        <div class="row">
          <button class="primary large">${icon('record')}Start recording</button>
          <span class="help">Passwords become secrets, and are never stored.</span>
        </div>
      </form>
      ${here ? nothing : html`<p class="muted">Is your app on another site or port? <a href="#/install">Use the bookmarklet</a> there.</p>`}`;
  }
}

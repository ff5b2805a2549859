import { html, nothing, type TemplateResult } from 'lit';
import { demoUrl } from '../app/demo.js';
import { recordNewFlow } from '../app/stage-tasks.js';
import { urlOnThisSite, urlUnderBookmarklet } from '../app/start-url.js';
import { define } from '../ui/define.js';
import { textIn } from '../ui/form-values.js';
import { icon } from '../ui/icons.js';
import { formScreenStyles, Part } from '../ui/part.js';
import { field } from '../ui/parts.js';

/** The URL that this tab last recorded at. */
let lastUrl: string | undefined;

@define('heal-record-screen')
export class RecordScreen extends Part {
  static override styles = formScreenStyles;

  #onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    this.act(() => {
      const url = urlOnThisSite(textIn(form, 'address').trim());
      lastUrl = url.slice(location.origin.length);
      return recordNewFlow(this.app, url, textIn(form, 'name').trim(), form.has('traffic'));
    })();
  }

  override render(): TemplateResult {
    const demo = demoUrl('index.html')?.pathname;
    const here = urlUnderBookmarklet(this.app.router);
    const href = lastUrl ?? here ?? (this.app.folder.served ? undefined : demo) ?? '/';
    const help =
      href === demo
        ? 'This is the demo shop. Sign in there as ada@example.com, with any password.'
        : `A page on ${location.host}.`;
    return html`<div class="heading"><h1>Record a flow</h1></div>
      <form class="card stack" @submit=${this.#onSubmit}>
        ${field('Name', html`<input name="name" placeholder="Buy a teapot" autocomplete="off" />`)}
        ${field('Start at', html`<input name="address" required autocomplete="off" value=${href} />`, help)}
        <div class="stack tight">
          <label class="row"
            ><input type="checkbox" name="traffic" />Keep the traffic, to replay without a server</label
          >
          <span class="help"
            >Stores the app's API calls and their answers in this browser. Secrets and credentials are masked, and other
            data is not.</span
          >
        </div>
        <div class="row">
          <button class="primary large">${icon('record')}Start recording</button>
          <span class="help">Passwords become secrets, and are never stored.</span>
        </div>
      </form>
      ${here ? nothing : html`<p class="muted">Is your app on another site or port? <a href="#/install">Use the bookmarklet</a> there.</p>`}`;
  }
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { demoUrl } from '../app/demo.js';
import { urlUnderBookmarklet } from '../app/start-url.js';
import { define } from '../ui/define.js';
import { textIn } from '../ui/form-values.js';
import { formScreenStyles, Part } from '../ui/part.js';
import { field, note, problemNote } from '../ui/parts.js';

/** A page around this one could hide what the button does. */
const FRAMED = {
  code: 'invalid-usage',
  what: 'An agent cannot be attached here.',
  why: 'This runner page is inside a frame.',
  next: 'Open it in a tab of its own.',
} as const;

@define('heal-attach-screen')
export class AttachScreen extends Part {
  static override styles = [
    formScreenStyles,
    css`
      ul {
        margin-top: 4px;
        padding-left: 20px;
        list-style: disc;
      }
    `,
  ];

  /** On the click, since a script can cause a `submit` that is trusted. */
  #onClick(event: MouseEvent): void {
    const { form } = event.currentTarget as HTMLButtonElement;
    event.preventDefault();
    if (!event.isTrusted || !navigator.userActivation.isActive || !form?.reportValidity()) return;
    const values = new FormData(form);
    void this.app.agent.attach(textIn(values, 'code').trim(), textIn(values, 'address').trim());
  }

  #renderForm(): TemplateResult {
    const { agent, router } = this.app;
    const startUrl = agent.startUrl ?? urlUnderBookmarklet(router) ?? demoUrl('index.html')?.pathname ?? '/';
    return html`<form class="card stack" @submit=${(event: Event) => event.preventDefault()}>
      <div>
        <p>The agent will act <strong>as you</strong> on <strong>${location.host}</strong>. It can:</p>
        <ul>
          <li>read every page that you can open there, and send it to its model</li>
          <li>click, type, upload files and submit forms</li>
          <li>run scripts, and read or change the site's storage and the cookies that scripts can see</li>
        </ul>
      </div>
      ${note('warned', 'warning', 'What it changes is not undone. Attach only an agent that you have just started.')}
      ${field(
        'Code',
        html`<input name="code" class="mono" required autocomplete="off" spellcheck="false" .value=${agent.code} />`,
        'From heal mcp --attach or heal serve --attach. It is new at each start.',
      )}
      ${field('Start at', html`<input name="address" required autocomplete="off" .value=${startUrl} />`)}
      <div class="row">
        <button class="primary large" @click=${this.#onClick}>Attach</button>
        <span class="help">A banner shows what it does, and has an End button.</span>
      </div>
    </form>`;
  }

  override render(): TemplateResult {
    const { ending } = this.app.agent;
    return html`<div class="heading"><h1>Attach an agent</h1></div>
      ${
        ending
          ? html`<div role="alert">${typeof ending === 'string' ? note('', 'info', ending) : problemNote(ending)}</div>`
          : nothing
      }
      ${window === top ? this.#renderForm() : problemNote(FRAMED)}`;
  }
}

import { css, html, nothing, type TemplateResult } from 'lit';
import { bookmarkletFor } from '../../recorder-ui/bookmarklet.js';
import { assetUrl } from '../../sdk/runtime/assets.js';
import { copyOnClick } from '../ui/clipboard.js';
import { define } from '../ui/define.js';
import { icon } from '../ui/icons.js';
import { Part, screenStyles } from '../ui/part.js';
import { Query } from '../ui/query.js';

/** Firefox stores at most 65,536 characters in a bookmark. */
const needsLoader = (): boolean => navigator.userAgent.includes('Firefox/');

@define('heal-install-screen')
export class InstallScreen extends Part {
  static override styles = [
    screenStyles,
    css`
      :host {
        max-width: 768px;
      }
      section.card {
        padding: 20px;
      }
      h2 {
        font-size: 16px;
      }
      ol {
        padding-left: 20px;
        list-style: decimal;
      }
      li + li {
        margin-top: 4px;
      }
      .shelf {
        padding: 20px;
        border: 1px dashed var(--heal-line-strong);
        border-radius: var(--heal-radius-large);
        background: var(--heal-page);
      }
      .shelf a {
        cursor: grab;
      }
    `,
  ];

  readonly #bookmarklet = new Query(this, [], () => bookmarkletFor(needsLoader() ? 'loader' : 'inline'));

  #renderBookmarklet(url: string): TemplateResult {
    const explain = (event: Event): void => {
      event.preventDefault();
      this.app.notices.say('Drag it to your bookmarks bar, then press it on your own site.');
    };
    return html`<div class="shelf row wrap">
      <a class="button primary large" href=${url} @click=${explain}>${icon('bookmark')}Record with Heal</a>
      <span class="muted grow">Drag this to your bookmarks bar.</span>
      <button @click=${copyOnClick(() => url)}>${icon('copy')}Copy the bookmarklet</button>
    </div>`;
  }

  override render(): TemplateResult {
    const sdk = new URL(assetUrl('heal-sdk.js') ?? '/heal/heal-sdk.js', location.href).pathname;
    const tag = `<script src="${sdk === '/heal-sdk.js' ? '/heal/heal-sdk.js' : sdk}"></${'script'}>`;
    return html`<div class="heading"><h1>Use Heal on your site</h1></div>
      <section class="card stack">
        <h2>The bookmarklet</h2>
        <p class="muted">For trying it out. Nothing is deployed, and nothing leaves your browser.</p>
        ${this.#bookmarklet.render((url) => this.#renderBookmarklet(url))}
        <ol>
          <li>Open your app, and press the bookmark. Recording starts at once.</li>
          <li>Use the app, press Finish, then Run.</li>
        </ol>
        ${
          needsLoader()
            ? html`<p class="help">
                Firefox keeps only short bookmarks, so this one loads Heal from here. Keep this server running. A site
                with a strict content security policy needs the script tag.
              </p>`
            : nothing
        }
      </section>
      <section class="card stack">
        <h2>The script tag</h2>
        <p class="muted">For a team. Serve the package's <code>dist</code> folder on your development site, and add:</p>
        <div class="row">
          <pre class="grow">${tag}</pre>
          <button @click=${copyOnClick(() => tag)}>${icon('copy')}Copy the tag</button>
        </div>
        <p class="help">
          It shows a small launcher, and changes nothing until you record. The runner page is
          <code>heal-runner.html</code> in the same folder.
        </p>
      </section>`;
  }
}

import { html, nothing, unsafeCSS, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { tokens } from '../recorder-ui/tokens.js';
import { countWaitingHeals } from '../sdk/store/heals.js';
import { openFiles } from './app/open-files.js';
import { screenFor } from './screens/screens.js';
import { storageBanners } from './screens/storage-banners.js';
import { shellStyles } from './shell-styles.js';
import { define } from './ui/define.js';
import { icon } from './ui/icons.js';
import './ui/overlays.js';
import { Part } from './ui/part.js';
import { picker } from './ui/parts.js';
import { Query } from './ui/query.js';
import { badge } from './ui/status.js';
import { baseStyles } from './ui/styles.js';

const TABS = { '': 'Dashboard', flows: 'Flows', runs: 'Runs', heals: 'Heals', settings: 'Settings' };

const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes('Files');

/** The navigation, the open screen, and the stage. */
@define('heal-runner')
export class Shell extends Part {
  static override styles = [unsafeCSS(tokens), baseStyles, shellStyles];

  readonly #waitingHeals = new Query(
    this,
    ['heals'],
    () => countWaitingHeals(this.app.environmentId),
    () => this.app.environmentId,
  );
  #connection = new AbortController();
  #shownRoute: string | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.app.slot.laidOut = () => this.updateComplete;
    const { signal } = (this.#connection = new AbortController());
    addEventListener('keydown', (event) => this.#onKey(event), { signal });
    const noteInput = ({ type }: Event): void => void (this.app.runner.keyboard.isInUse = type === 'keydown');
    for (const type of ['keydown', 'pointerdown']) addEventListener(type, noteInput, { signal, capture: true });
    this.addEventListener('click', (event) => this.#onClick(event), { signal });
    this.addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), { signal });
    this.addEventListener('drop', (event) => this.#onDrop(event), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
  }

  get #screen(): Part | null {
    return this.renderRoot.querySelector('main > :last-child');
  }

  #onClick(event: MouseEvent): void {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    const href = link?.getAttribute('href');
    const elsewhere = this.app.router.routing === 'hash' && (event.ctrlKey || event.metaKey || event.shiftKey);
    if (!href?.startsWith('#/') || elsewhere) return;
    event.preventDefault();
    this.act(() => this.app.saveOpenForms().then(() => this.app.router.go(href.slice(1))))();
  }

  #onDrop(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    this.act(() => openFiles(this.app, files))();
  }

  /** A screen gives a control a key with `aria-keyshortcuts`. */
  #onKey(event: KeyboardEvent): void {
    const { notices, slot, router } = this.app;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented || notices.question)
      return;
    if (slot.use?.kind === 'task') return event.key === 'Escape' ? slot.use.cancel?.() : undefined;
    const [target] = event.composedPath();
    const typing = target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');
    if (typing && event.key !== 'Escape') return;
    const controls = [...(this.#screen?.renderRoot.querySelectorAll<HTMLElement>('[aria-keyshortcuts]') ?? [])];
    const control = controls.find((one) => one.getAttribute('aria-keyshortcuts') === event.key);
    if (event.key === 'Escape' && !control) notices.dismiss(notices.toasts.at(-1));
    if (event.key === '/' && !control) router.go('/flows?search');
    if (control || event.key === '/') event.preventDefault();
    if (control instanceof HTMLInputElement) control.select();
    else control?.click();
  }

  override willUpdate(): void {
    const { slot, router, runner, preferences } = this.app;
    const watching = router.place.screen === 'live' && (slot.use || slot.stage);
    this.dataset.theme = preferences.theme;
    this.dataset.layout = slot.use?.kind === 'task' ? 'full' : watching ? 'beside' : runner.busy ? 'corner' : 'none';
  }

  override updated(): void {
    const { route, routing, place } = this.app.router;
    if (route === this.#shownRoute) return;
    const moved = this.#shownRoute !== undefined;
    this.#shownRoute = route;
    if (routing === 'hash') document.title = `${new Map(Object.entries(TABS)).get(place.screen) ?? 'Runner'} · Heal`;
    if (!moved) return;
    // The link that was pressed may be gone, so the keyboard goes on from the new screen.
    const main = this.renderRoot.querySelector('main');
    if (main?.scrollTop) main.scrollTop = 0;
    if (place.screen !== 'live' && !this.app.slot.use) main?.focus({ preventScroll: true });
  }

  #renderNavigation(): TemplateResult {
    const { router, runner, preferences, environment } = this.app;
    const waiting = this.#waitingHeals.value;
    const link = (screen: string, content: unknown): TemplateResult =>
      html`<a class="button quiet" href="#/${screen}" aria-current=${router.place.screen === screen ? 'page' : nothing}
        >${content}</a
      >`;
    const environments = preferences.environments.map(({ name }) => [name, name] as const);
    const choose = (name: string): void => this.act(() => this.app.prefer(() => ({ environment: name })))();
    return html`<a class="brand row" href="#/">${icon('pulse')}Heal</a>
      <nav class="row" aria-label="Screens">
        ${Object.entries(TABS).map(([screen, text]) =>
          link(screen, [text, screen === 'heals' && waiting ? badge(String(waiting), 'healed') : nothing]),
        )}
        ${runner.busy ? link('live', badge('Running', 'running')) : nothing}
      </nav>
      ${
        environments.length
          ? picker('Environment', [['', 'No environment'], ...environments], environment?.name ?? '', choose)
          : nothing
      }
      <a class="button quiet" href="#/attach">Agent</a>
      <a class="button quiet" href="#/install">Install</a>
      <a class="button record" href="#/record">${icon('record')}Record</a>`;
  }

  override render(): TemplateResult {
    const { app } = this;
    const { use } = app.slot;
    const banners = app.router.place.screen === 'live' ? [] : storageBanners(app);
    return html`<header class="row ${use?.kind === 'task' && use.agent ? 'agent' : ''}">
        ${
          use?.kind === 'task'
            ? html`<strong>${use.title}</strong>
                <span class="muted grow clip" role="status">${use.hint}</span>
                ${use.cancel ? html`<button @click=${use.cancel}>${use.agent ? 'End' : 'Cancel'}</button>` : nothing}`
            : this.#renderNavigation()
        }
      </header>
      <main tabindex="-1">
        ${banners.length ? html`<div class="banners stack" role="alert">${banners}</div>` : nothing}
        ${keyed(app.router.route, screenFor(app))}
      </main>
      <section class="stage" aria-label="The app under test"><slot name="stage"></slot></section>
      <heal-overlays .app=${app}></heal-overlays>`;
  }
}

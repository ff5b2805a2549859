import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { sameData } from '../../sdk/util/same-data.js';
import { define } from '../ui/define.js';
import { icon } from '../ui/icons.js';
import { valueOf } from '../ui/parts.js';
import { baseStyles } from '../ui/styles.js';
import { CaptureView } from './capture-view.js';
import type { RunSource, Scene } from './run-source.js';

/** How much of the page a close-up shows around its element. */
const SURROUNDINGS = { x: 360, y: 200 };
/** Images and fonts may still move the element after the page has been rebuilt. */
const REMEASURE_AFTER = [100, 400, 1200];

const within = (least: number, value: number, most: number): number => Math.max(least, Math.min(value, most));

/** A moment of a capture with its element marked. With `controls` it plays, and fires `time` as it goes. */
@define('heal-player')
export class Player extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        min-height: 0;
      }
      .window {
        position: relative;
        flex: 1;
        overflow: hidden;
        background: var(--heal-sunken);
      }
      .page {
        position: absolute;
        overflow: hidden;
        transform-origin: 0 0;
        box-shadow: 0 0 0 1px var(--heal-line);
      }
      .replayer-mouse {
        display: none;
      }
      iframe {
        display: block;
        border: 0;
        background: #fff;
        color-scheme: light;
      }
      /* It lies on the app's page, so our theme does not change its colour. */
      .marker {
        position: absolute;
        border-radius: 3px;
        outline: 3px solid var(--marker, #4f46e5);
        outline-offset: 2px;
        background: color-mix(in srgb, var(--marker, #4f46e5) 14%, transparent);
      }
      .message {
        position: absolute;
        inset: 0;
        display: grid;
        place-content: center;
        padding: 16px 32px;
        background: var(--heal-sunken);
        font-size: 13px;
        text-align: center;
      }
      .bar {
        padding: 4px 12px 4px 4px;
        border-top: 1px solid var(--heal-line);
      }
    `,
  ];

  @property({ attribute: false, hasChanged: (now, before) => !sameData(now, before) }) scene: Scene | undefined;
  @property({ attribute: false }) source!: RunSource;
  /** When the run ended, which can be long after the page last changed. */
  @property({ type: Number }) until = 0;
  @property() label = '';
  @property({ type: Boolean }) controls = false;
  @property({ type: Boolean }) closeUp = false;
  @state() private message = '';
  @state() private time = 0;
  @state() private playing = false;
  @query('.window') private window!: HTMLElement;
  @query('.page') private page!: HTMLElement;
  @query('.marker') private marker!: HTMLElement;

  #opened: { ownerId: string; view: Promise<CaptureView> } | undefined;
  #view: CaptureView | undefined;
  readonly #resizes = new ResizeObserver(() => this.#place());

  get #end(): number {
    return this.#view ? Math.max(this.#view.end, this.until) : 0;
  }

  override firstUpdated(): void {
    this.#resizes.observe(this.window);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#close();
  }

  override updated(changed: PropertyValues): void {
    if (changed.has('scene') && !this.playing) void this.showScene();
  }

  /** Stops playing, and goes to the scene. */
  async showScene(): Promise<void> {
    const { scene } = this;
    this.playing = false;
    if (!scene) return;
    if (scene.ownerId !== this.#opened?.ownerId) {
      this.#close();
      this.message = 'Loading the capture…';
      this.#opened = { ownerId: scene.ownerId, view: CaptureView.open(this.source, scene.ownerId, this.page) };
    }
    try {
      const view = await this.#opened.view;
      if (scene !== this.scene && !sameData(scene, this.scene)) return;
      this.#view = view;
      this.message = '';
      this.#seek(scene.at);
      for (const delay of REMEASURE_AFTER) setTimeout(() => this.#place(), delay);
    } catch (error) {
      if (sameData(scene, this.scene)) this.message = problemText(problemOf(error));
    }
  }

  #close(): void {
    this.#opened?.view.then((view) => view.close()).catch(() => undefined);
    this.#opened = this.#view = undefined;
    this.playing = false;
  }

  #seek(at: number): void {
    this.playing = false;
    this.time = at;
    this.#view?.show(at);
    this.#place();
  }

  #announceTime(): void {
    this.dispatchEvent(new CustomEvent('time', { detail: this.time }));
  }

  #togglePlaying(): void {
    const view = this.#view;
    if (!view || this.playing) return this.#seek(this.time);
    const from = this.time >= this.#end - 50 ? view.start : this.time;
    const began = performance.now();
    this.playing = true;
    view.play(from);
    const follow = (): void => {
      if (!this.playing) return;
      this.time = Math.min(this.#end, from + performance.now() - began);
      this.#announceTime();
      this.#place();
      if (this.time < this.#end) requestAnimationFrame(follow);
      else void this.updateComplete.then(() => this.#seek(this.#end));
    };
    follow();
  }

  #onScrub(event: Event): void {
    this.#seek(Number(valueOf(event)));
    this.dispatchEvent(new CustomEvent('scrub', { detail: this.time }));
  }

  #place(): void {
    const view = this.#view;
    if (!view) return;
    const [width, height] = [Number(view.frame.width) || 1, Number(view.frame.height) || 1];
    const room = { width: this.window.clientWidth, height: this.window.clientHeight };
    const nodeId = !this.playing && this.time === this.scene?.at ? this.scene.nodeId : undefined;
    view.reveal(nodeId);
    const box = view.boxOf(nodeId);
    const focus = this.closeUp ? box : undefined;
    const whole = Math.min(room.width / width, room.height / height, 1);
    const near =
      focus && Math.min(room.width / (focus.width + SURROUNDINGS.x), room.height / (focus.height + SURROUNDINGS.y));
    const scale = within(whole, near ?? whole, 1);
    const offset = (space: number, size: number, centre: number): number =>
      size * scale <= space ? (space - size * scale) / 2 : within(space - size * scale, space / 2 - centre * scale, 0);
    const left = offset(room.width, width, focus ? focus.x + focus.width / 2 : 0);
    const top = offset(room.height, height, focus ? focus.y + focus.height / 2 : 0);
    Object.assign(this.page.style, {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${left}px, ${top}px) scale(${scale})`,
    });
    this.marker.hidden = !box;
    if (!box) return;
    const place = {
      left: left + box.x * scale,
      top: top + box.y * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
    for (const [side, pixels] of Object.entries(place)) this.marker.style.setProperty(side, `${pixels}px`);
  }

  #renderControls(view: CaptureView | undefined): TemplateResult {
    const seconds = (time: number): string => ((time - (view?.start ?? time)) / 1000).toFixed(1);
    return html`<div class="bar row">
      <button
        class="quiet square"
        aria-label=${this.playing ? 'Pause the replay' : 'Play the replay'}
        ?disabled=${!view}
        @click=${this.#togglePlaying}
      >
        ${icon(this.playing ? 'pause' : 'play')}
      </button>
      <input
        class="grow"
        type="range"
        aria-label="Time"
        ?disabled=${!view}
        min=${view?.start ?? 0}
        max=${this.#end}
        .value=${String(this.time)}
        @input=${this.#onScrub}
      />
      <span class="small muted number">${seconds(Math.min(this.time, this.#end))} / ${seconds(this.#end)} s</span>
    </div>`;
  }

  override render(): TemplateResult {
    const message = this.scene ? this.message : 'There is no capture of this step.';
    return html`<div class="window">
        <div role="img" aria-label=${this.label}>
          <div class="page" inert></div>
          <div class="marker" hidden></div>
        </div>
        ${message ? html`<p class="message muted">${message}</p>` : nothing}
      </div>
      ${this.controls ? this.#renderControls(this.#view) : nothing}`;
  }
}

import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { BROWSER_TOPICS, browserCommands } from '../../sdk/commands/browser/browser-commands.js';
import { commands } from '../../sdk/commands/catalogue.js';
import type { CommandDefinition } from '../../sdk/commands/command.js';
import { USE_COMPONENT } from '../../sdk/model/component.js';
import { FRAME_CAPABILITIES } from '../../sdk/stage/stage.js';
import { listFlows } from '../../sdk/store/flows.js';
import type { Notices } from '../app/notices.js';
import { define } from '../ui/define.js';
import { inWords } from '../ui/format.js';
import { searchBox } from '../ui/parts.js';
import { baseStyles } from '../ui/styles.js';

export interface PaletteEntry {
  title: string;
  summary: string;
  command: string;
  /** The heading that it stands under. */
  topic: string;
  /** For a component: its id, and a flow that holds it. */
  source?: { componentId: string; flowId: string };
}

@define('heal-command-palette')
export class CommandPalette extends LitElement {
  static override styles = [
    baseStyles,
    css`
      .search {
        max-width: none;
      }
      ul {
        height: min(340px, 50vh);
        overflow: auto;
      }
      h3 {
        margin: 0;
        padding: 12px 10px 4px;
        font-size: inherit;
      }
      strong {
        flex: 0 0 160px;
      }
    `,
  ];

  @property({ attribute: false }) entries: readonly PaletteEntry[] = [];
  @property({ attribute: false }) choose!: (entry: PaletteEntry) => void;
  @state() private text = '';

  override firstUpdated(): void {
    requestAnimationFrame(() => this.renderRoot.querySelector('input')?.focus());
  }

  /** The one with that very title comes first, then those whose title fits. */
  get #matching(): PaletteEntry[] {
    const words = this.text.toLowerCase().split(/\s+/);
    const fits = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    const rank = ({ title }: PaletteEntry): number =>
      Number(fits(title)) + Number(title.toLowerCase() === words.join(' ').trim());
    return this.entries
      .filter(({ title, summary, topic }) => fits(`${title} ${summary} ${topic}`))
      .sort((a, b) => rank(b) - rank(a));
  }

  #onKey(event: KeyboardEvent): void {
    const stops = [...this.renderRoot.querySelectorAll<HTMLElement>('input, button')];
    const at = stops.indexOf(event.target as HTMLElement);
    const [first] = this.#matching;
    if (event.key === 'Enter' && at === 0 && first) this.choose(first);
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp')
      stops[at + (event.key === 'ArrowUp' ? -1 : 1)]?.focus();
    else return;
    event.preventDefault();
  }

  override render(): TemplateResult {
    return html`<div class="stack" @keydown=${this.#onKey}>
      ${searchBox('Search commands', this.text, (text) => (this.text = text))}
      <ul>
        ${this.#matching.map(
          (entry, index, all) =>
            html`<li>
              ${this.text.trim() || entry.topic === all[index - 1]?.topic ? nothing : html`<h3 class="muted">${entry.topic}</h3>`}
              <button class="line" @click=${() => this.choose(entry)}>
                <strong>${entry.title}</strong><span class="muted">${entry.summary}</span>
              </button>
            </li>`,
        )}
      </ul>
    </div>`;
  }
}

function entryOf({ name, summary, needs = [] }: CommandDefinition, topic: string): PaletteEntry {
  const runsHere = needs.every((capability) => FRAME_CAPABILITIES.has(capability));
  return { title: inWords(name), summary: runsHere ? summary : `${summary} Needs "heal run".`, command: name, topic };
}

/** Offers every component of every flow, and every command. Undefined if the user cancels. */
export async function chooseCommand(notices: Notices): Promise<PaletteEntry | undefined> {
  const newestLast = (await listFlows()).sort((a, b) => a.updatedAt - b.updatedAt);
  const components = new Map(
    newestLast.flatMap(({ id: flowId, components }) =>
      components.map(({ id, name }): [string, PaletteEntry] => [
        id,
        {
          title: name,
          summary: 'A component: steps that flows share.',
          command: USE_COMPONENT,
          topic: 'Components',
          source: { componentId: id, flowId },
        },
      ]),
    ),
  );
  const everyday = commands.filter(({ name }) => name !== USE_COMPONENT && !Object.hasOwn(browserCommands, name));
  const plain = Object.entries({ 'Actions and checks': everyday, ...BROWSER_TOPICS }).flatMap(([topic, members]) =>
    members.map((command) => entryOf(command, topic)),
  );
  let chosen: PaletteEntry | undefined;
  const choose = (entry: PaletteEntry): void => {
    chosen = entry;
    notices.question?.settle(undefined);
  };
  await notices.ask({
    title: 'Add a step',
    wide: true,
    body: html`<heal-command-palette
      .entries=${[...components.values(), ...plain]}
      .choose=${choose}
    ></heal-command-palette>`,
  });
  return chosen;
}

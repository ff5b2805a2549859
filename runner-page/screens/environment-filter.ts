import { nothing, type ReactiveControllerHost } from 'lit';
import { environmentIdOf } from '../../sdk/model/preferences.js';
import type { Workbench } from '../app/workbench.js';
import { picker } from '../ui/parts.js';

const ALL = '*';

export const environmentChoices = ({ preferences }: Workbench): (readonly [id: string, name: string])[] => [
  ['', 'No environment'],
  ...preferences.environments.map((one) => [environmentIdOf(one), one.name] as const),
];

/** Which environment a list shows: that of the top bar, unless its link or its user has chosen another since. */
export class EnvironmentFilter {
  #chosen: { id: string; topBar: string } | undefined;
  #isLinkRead = false;

  constructor(private readonly host: ReactiveControllerHost & { app: Workbench }) {}

  /** Undefined for all. */
  get id(): string | undefined {
    const { router, environmentId, preferences } = this.host.app;
    if (!preferences.environments.length) return undefined;
    const linked = this.#isLinkRead ? null : router.place.query.get('environment');
    this.#isLinkRead = true;
    if (linked !== null) this.#chosen = { id: linked, topBar: environmentId };
    if (this.#chosen?.topBar !== environmentId) this.#chosen = { id: environmentId, topBar: environmentId };
    const { id } = this.#chosen;
    return environmentChoices(this.host.app).some(([known]) => known === id) ? id : undefined;
  }

  choose(id = ALL): void {
    this.#chosen = { id, topBar: this.host.app.environmentId };
    this.host.requestUpdate();
  }

  render(): unknown {
    const choices = environmentChoices(this.host.app);
    if (choices.length < 2) return nothing;
    return picker('Environment shown', [...choices, [ALL, 'All environments']], this.id ?? ALL, (id) =>
      this.choose(id),
    );
  }
}

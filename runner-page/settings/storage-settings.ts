import { html, nothing, type TemplateResult } from 'lit';
import type { TrashedFlow } from '../../sdk/store/records.js';
import { purgeRuns } from '../../sdk/store/retention.js';
import { emptyTrash, listTrash, restoreFlows, TRASH_DAYS } from '../../sdk/store/trash.js';
import { exportWorkspace } from '../app/export-files.js';
import { openFiles } from '../app/open-files.js';
import type { Workbench } from '../app/workbench.js';
import { ago, count } from '../ui/format.js';
import { statusBadge } from '../ui/status.js';
import { workButton } from '../ui/work-button.js';
import { saver } from './run-settings.js';
import { numberRow, settingRow } from './setting-row.js';

export interface StorageState {
  trash: TrashedFlow[];
  /** Plain-http pages are told neither. */
  persisted?: boolean;
  usedBytes?: number;
}

export async function readStorageState(): Promise<StorageState> {
  const storage = navigator.storage as StorageManager | undefined;
  const [trash, persisted, estimate] = await Promise.all([listTrash(), storage?.persisted(), storage?.estimate()]);
  return { trash, persisted, usedBytes: estimate?.usage };
}

function folderRow(app: Workbench): TemplateResult {
  const { folder } = app;
  if (!folder.supported)
    return settingRow(
      'Linked folder',
      'Needs Chrome or Edge, on https or localhost. Export your flows instead.',
      nothing,
    );
  return folder.name === undefined
    ? settingRow(
        'Linked folder',
        'Saves each flow as a file in your repository, and reads changes to those files.',
        workButton(app, 'Link a folder', () => folder.link(), 'primary'),
      )
    : settingRow(
        'Linked folder',
        `Flows are saved in "${folder.name}".`,
        folder.served ? nothing : workButton(app, 'Unlink', () => folder.unlink()),
      );
}

async function confirmed(app: Workbench, title: string, text: string, work: () => Promise<void>): Promise<void> {
  await app.notices.ask({ title, body: html`<p class="muted">${text}</p>`, confirm: 'Delete', accept: work });
}

export function fileSettings(app: Workbench, { persisted }: StorageState, refresh: () => unknown): TemplateResult[] {
  const persist = async (): Promise<void> => {
    if (!(await navigator.storage.persist())) app.notices.say('The browser refused. Keep your flows in files.');
    refresh();
  };
  return [
    folderRow(app),
    settingRow('Everything in one file', 'Flows, baselines, environments and settings. No runs, and no secrets.', [
      workButton(app, 'Import', () => openFiles(app)),
      workButton(app, 'Export everything', () => exportWorkspace(app)),
    ]),
    settingRow(
      'Persistent storage',
      persisted === undefined
        ? 'Browsers do not offer it on plain http.'
        : 'Keeps the browser from clearing Heal when the disk runs low.',
      persisted
        ? statusBadge('passed', 'Granted')
        : persisted === false
          ? workButton(app, 'Ask the browser', persist)
          : nothing,
    ),
  ];
}

export function trashSettings(app: Workbench, { trash }: StorageState): TemplateResult[] {
  const forget = (): Promise<void> =>
    confirmed(app, 'Empty the trash?', 'These flows cannot be brought back.', () => emptyTrash(Infinity));
  const restore = async (ids: readonly string[]): Promise<void> => {
    const restored = await restoreFlows(ids);
    const taken = restored < ids.length ? ' A flow whose id is in use again stays here.' : '';
    app.notices.say(`Restored ${count(restored, 'flow')}.${taken}`);
  };
  const rows = trash.map(({ flow: { id, name, steps }, deletedAt }) =>
    settingRow(
      name || 'Untitled',
      `${count(steps.length, 'step')}, deleted ${ago(deletedAt)}`,
      html`<button aria-label="Restore ${name}" @click=${app.notices.act(() => restore([id]))}>Restore</button>`,
    ),
  );
  const all = [
    workButton(app, 'Restore all', () => restore(trash.map(({ flow }) => flow.id))),
    workButton(app, 'Empty', forget, 'danger'),
  ];
  return [
    settingRow(
      count(trash.length, 'deleted flow'),
      `Each is kept for ${TRASH_DAYS} days.`,
      trash.length ? all : nothing,
    ),
    ...rows,
  ];
}

export function historySettings(app: Workbench, { usedBytes }: StorageState): TemplateResult[] {
  const { keepDays, keepRuns } = app.preferences;
  const save = saver(app);
  const used = usedBytes === undefined ? '' : `This site uses ${(usedBytes / 1e6).toFixed(1)} MB. `;
  const purge = (): Promise<void> => confirmed(app, 'Delete all runs?', 'Flows, heals and baselines stay.', purgeRuns);
  return [
    numberRow('Keep runs for', 'Older ones go after the next run.', {
      unit: 'days',
      min: 1,
      max: 3650,
      value: keepDays,
      save: (value) => save({ keepDays: value }),
    }),
    numberRow('Keep at most', 'When the disk is full, old runs go before any flow does.', {
      unit: 'runs',
      min: 1,
      max: 100_000,
      value: keepRuns,
      save: (value) => save({ keepRuns: value }),
    }),
    settingRow(
      'Purge',
      `${used}Deletes every run, with its capture and screenshots.`,
      workButton(app, 'Delete all runs', purge, 'danger'),
    ),
  ];
}

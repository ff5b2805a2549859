import { html, nothing, type TemplateResult } from 'lit';
import { hasFileCopy } from '../../sdk/store/flows.js';
import type { FlowHead } from '../../sdk/store/records.js';
import { exportWorkspace } from '../app/export-files.js';
import { openFiles } from '../app/open-files.js';
import type { Workbench } from '../app/workbench.js';
import { count } from '../ui/format.js';
import { note, problemNote } from '../ui/parts.js';
import { workButton } from '../ui/work-button.js';

const button = (app: Workbench, text: string, work: () => unknown): TemplateResult =>
  workButton(app, text, work, 'compact');

/** What threatens the user's flows, above every screen. */
export function storageBanners(app: Workbench): TemplateResult[] {
  const { rescue, folder } = app;
  const dismiss = button(app, 'Dismiss', () => rescue.dismiss());
  const banners = folder.problems.slice(0, 3).map((problem) => problemNote(problem));
  if (rescue.wiped === 'restored') {
    const text = html`<strong>Heal's database was deleted,</strong> probably by the app under test. Your flows and
      settings were put back from this tab's memory. Earlier runs, heals and baselines are gone.`;
    banners.push(
      note('warned', 'warning', text, [button(app, 'Export everything', () => exportWorkspace(app)), dismiss]),
    );
  }
  if (rescue.wiped === 'lost') {
    const text = html`<strong>Heal's database was deleted,</strong> by the app under test or by the browser. Open your
      flow files, or link their folder again in Settings.`;
    banners.push(note('failed', 'warning', text, [button(app, 'Open files', () => openFiles(app)), dismiss]));
  }
  if (folder.needsPermission) {
    const text = `Flows are not saved to "${folder.name}" until you allow it again.`;
    banners.push(
      note(
        'warned',
        'folder',
        text,
        button(app, 'Allow', () => folder.allow()),
      ),
    );
  }
  return banners;
}

export function unfiledNote(app: Workbench, heads: readonly FlowHead[]): unknown {
  const unfiled = heads.filter((head) => !hasFileCopy(head)).length;
  if (!unfiled) return nothing;
  const text = html`<strong>${count(unfiled, 'flow')} ${unfiled > 1 ? 'have' : 'has'} no file copy.</strong> The app
    under test or the browser can wipe what is stored here.`;
  const { folder } = app;
  return note('', 'folder', text, [
    folder.supported && !folder.name ? button(app, 'Link a folder', () => folder.link()) : nothing,
    button(app, 'Export everything', () => exportWorkspace(app)),
  ]);
}

import { html } from 'lit';
import { recoverOldBackup } from '../../sdk/run/app-data.js';
import type { Notices } from './notices.js';

/** Cancel keeps the backup, and the question comes again. */
export async function offerOldBackup(notices: Notices): Promise<void> {
  const backup = await recoverOldBackup();
  if (!backup) return;
  await notices.ask({
    title: 'Which app data do you want?',
    body: html`<p>
      A run was cut off on ${new Date(backup.savedAt).toLocaleString()}, and left a backup of your app's data. What was
      missing has been put back. The rest may differ: it is either that run's data, or what you have done since.
    </p>`,
    confirm: 'Keep what is there now',
    other: 'Restore the backup',
    accept: (answer) => (answer.has('other') ? backup.restore() : backup.discard()),
  });
}

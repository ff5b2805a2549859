import { asksForSecret } from '../../secrets/secret-names.js';
import { secretKindOf } from '../../secrets/secret-values.js';
import { literal } from '../../model/variables.js';
import { watchActivations } from '../../observe/pages/activations.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { dialogProbe } from '../../observe/dialogs.js';
import type { RecorderContext } from '../context.js';
import type { SelectsAndUploads } from './selects-and-uploads.js';

/** Keeps the answer to each native dialog with the step that brought it up. */
export function recordDialogs(context: RecorderContext): PageWatcher {
  return dialogProbe((question) => {
    const answer = question.askUser();
    const { secrets, stepList, lastAction: cause } = context;
    const { type, message } = question;
    const { accept, text } = answer;
    const kind = text && (asksForSecret(message) ? 'secret' : secretKindOf(text));
    const kept = text && (kind ? secrets.variableFor(kind, text) : secrets.template(text));
    if (!cause || context.suspendedBy.has('paused')) return answer;
    const dialog = { type, message: secrets.template(message), accept, ...(kept !== undefined && { text: kept }) };
    // The time that the person took is not the app's.
    cause.at = Date.now();
    stepList.revise(cause, { dialogs: [...(cause.step.dialogs ?? []), dialog] });
    return answer;
  });
}

/** Adds a check for each download, and lets `uploads` hear from file inputs that are not in the page. */
export function recordDownloads(context: RecorderContext, uploads: SelectsAndUploads): PageWatcher {
  return watchActivations({
    fileChooser(input) {
      uploads.watchChooser(input);
      return false;
    },
    download(name) {
      // Dates and counters in a name differ from run to run.
      const pattern = literal(context.secrets.redactor.pageText(name).replace(/•••|\d[\dTZ:._-]{2,}\d|\d{3}/g, '*'));
      if (!context.suspendedBy.size) context.addFollowing('assertDownload', { name: pattern });
      return false;
    },
  });
}

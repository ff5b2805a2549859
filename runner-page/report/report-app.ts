import { Notices } from '../app/notices.js';
import { Router } from '../app/router.js';
import { PageResults } from './page-results.js';
import { ReviewClient } from './review-client.js';

/** What the report's screens share. */
export class ReportApp {
  readonly notices = new Notices();
  readonly router = new Router('hash', undefined, new AbortController().signal);
  readonly changed = this.router.changed;
  readonly results = new PageResults(document.querySelector('meta[name=heal-review]') ? new ReviewClient() : undefined);
  /** The list's filters, which outlast a look at one run. */
  readonly filter = { search: '', kind: 'all', cause: undefined as string | undefined };
}

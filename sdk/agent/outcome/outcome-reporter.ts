import type { PageEvent } from '../../model/run.js';
import type { Redactor } from '../../secrets/redactor.js';
import { maskUrls } from '../../secrets/url-masking.js';
import type { Stage, StageTabs } from '../../stage/stage.js';
import { eventLines, isNews, quoted, shortUrl } from './event-lines.js';
import { inBrief, snapshotChanges } from './snapshot-changes.js';

type Tab = Awaited<ReturnType<StageTabs['list']>>[number];

/** What has happened since the caller was last told. Free of the secrets that are known. */
export interface Outcome {
  /** Writes and their answers, errors, downloads, tabs, a file chooser, and what has gone from the page. */
  events: string[];
  /** Unset while it is the same. */
  page?: { url: string; title: string };
  /** All of a page whose refs the caller lacks, in brief. */
  snapshot?: string;
  /** Or else the lines of the snapshot that are new. */
  changes?: string;
}

export interface LookOptions {
  /** The number of the first tab, as the caller's commands count. */
  firstTab: number;
  /** Undefined where none can be had. */
  snapshot(): Promise<string | undefined>;
  /** The whole snapshot, also if the caller has had one of this page. */
  anew: boolean;
}

/** A longer one comes only when it is asked for. */
const MAX_UNASKED_LENGTH = 20_000;
const MAX_EVENTS = 200;
const MAX_GONE = 4;
const MAX_PAGES = 8;
/** The step itself has waited a second. What takes longer comes with the next reply. */
const MORE_WAIT_MS = 2000;

/** Tells an agent what has happened on one stage since it was last told. */
export class OutcomeReporter {
  readonly #stage: Stage;
  readonly #redactor: Redactor;
  #events: PageEvent[] = [];
  #tabs: Tab[] | undefined;
  #navigations = 0;
  #page = '';
  #choosers = '';
  /** The last snapshot that the agent knows of each document. */
  readonly #known = new Map<string, string>();

  constructor(stage: Stage, redactor: Redactor) {
    this.#stage = stage;
    this.#redactor = redactor;
  }

  hear(event: PageEvent): void {
    if (isNews(event) && this.#events.push(event) > MAX_EVENTS) this.#events.shift();
  }

  #remember(document: string, snapshot: string): void {
    this.#known.delete(document);
    this.#known.set(document, snapshot);
    if (this.#known.size > MAX_PAGES) this.#known.delete(this.#known.keys().next().value as string);
  }

  /** The agent has asked for this snapshot of the whole page, and got it. */
  async noteSnapshot(snapshot: string): Promise<Outcome> {
    const { document, ...about } = await this.#stage.call('glance');
    this.#remember(document, snapshot);
    const page = this.#masked(about);
    this.#page = `${document} ${page.url} ${page.title}`;
    return { page, events: eventLines(this.#events.splice(0), page.url, this.#redactor.logText) };
  }

  #masked({ url, title }: { url: string; title: string }): { url: string; title: string } {
    const { pageText } = this.#redactor;
    return { url: maskUrls(pageText(url)), title: pageText(title) };
  }

  async #tabLines(firstTab: number, pageUrl: string): Promise<string[]> {
    const before = this.#tabs;
    const now = (this.#tabs = await this.#stage.tabs.list());
    const nameOf = (tab: Tab): string => {
      const { url, title } = this.#masked(tab);
      return `${quoted(title)} at ${shortUrl(url, pageUrl)}`;
    };
    const isIn = (tabs: readonly Tab[] | undefined, { tab }: Tab): boolean =>
      tabs?.some((one) => one.tab === tab) ?? tab === 0;
    return [
      ...(before ?? []).filter((tab) => !isIn(now, tab)).map((tab) => `The tab ${nameOf(tab)} has closed.`),
      ...now.flatMap((tab, at) =>
        isIn(before, tab) || tab.current
          ? []
          : `A tab has opened, with the index ${at + firstTab}: ${nameOf(tab)}. Go there with \`selectTab\`.`,
      ),
    ];
  }

  #content(
    document: string,
    snapshot: string,
    anew: boolean,
  ): Pick<Outcome, 'snapshot' | 'changes'> & { lines: string[] } {
    const known = anew ? undefined : this.#known.get(document);
    this.#remember(document, snapshot);
    const { shown, gone = [] } = known === undefined ? {} : snapshotChanges(known, snapshot);
    const text = inBrief(shown?.join('\n') ?? snapshot);
    const rest = gone.length > MAX_GONE ? ` and ${gone.length - MAX_GONE} more` : '';
    const lines = gone.length ? [`Gone: ${gone.slice(0, MAX_GONE).join(', ')}${rest}.`] : [];
    if (text.length <= MAX_UNASKED_LENGTH)
      return { lines, ...(text && (shown ? { changes: text } : { snapshot: text })) };
    const what = shown ? 'Much of the page has changed.' : 'The page is long.';
    return { lines: [...lines, `${what} Search it with \`searchSnapshot\`, or take a \`snapshot\`.`] };
  }

  async look({ firstTab, snapshot, anew }: LookOptions): Promise<Outcome> {
    const stage = this.#stage;
    let activity = await stage.activity();
    for (const end = performance.now() + MORE_WAIT_MS; activity.started.requests && performance.now() < end;) {
      await stage.sleep(20);
      await stage.settle();
      activity = await stage.activity();
    }
    // Asked before the snapshot too, since a page that comes in between must not get the other's.
    const first = await stage.call('glance');
    const taken = await snapshot();
    const { document, chooser, ...about } = await stage.call('glance');
    const { lines = [], ...content } =
      taken !== undefined && first.document === document ? this.#content(document, taken, anew) : {};
    const page = this.#masked(about);
    const [pageKey, chooserKey] = [`${document} ${page.url} ${page.title}`, chooser ? `${document} ${chooser}` : ''];
    const hasMoved = activity.navigations !== this.#navigations || !this.#tabs;
    const events = [
      ...eventLines(this.#events.splice(0), page.url, this.#redactor.logText),
      ...(activity.started.requests ? ['A request is still open, so more may follow.'] : []),
      ...(hasMoved ? await this.#tabLines(firstTab, page.url) : []),
      ...(chooserKey && chooserKey !== this.#choosers ? ['A file chooser is open. Answer it with `uploadFiles`.'] : []),
      ...lines,
    ];
    const isElsewhere = anew || pageKey !== this.#page;
    [this.#navigations, this.#page, this.#choosers] = [activity.navigations, pageKey, chooserKey];
    return { events, ...(isElsewhere && { page }), ...content };
  }
}

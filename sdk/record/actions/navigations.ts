import { RECORDER_TRAITS } from '../../commands/recorder-traits.static.js';
import type { AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import { relativeUrl, routeOf, routePattern } from '../../model/url.js';
import { loosened, PAGE_MATCH, pagePattern } from '../../model/query-pattern.js';
import { isTarget } from '../../model/target.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { literal } from '../../model/variables.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Entry } from '../step-list.js';
import type { RecorderContext } from '../context.js';
import { foreignPage, PAGE_WITHOUT_RECORDER } from '../warnings.js';
import { LEAVE_PROMPT } from '../../model/step.js';
import { lettersAndDigits } from '../../dom/text.js';

/** Where a tab is. Plain data, since it must outlive the page when the recorder lives in it. */
export interface PageLocation {
  /** Unset until its first page is there. */
  url?: string | undefined;
  /** Its place in the tab's history, now and when the recording began. Unset without the Navigation API. */
  index?: number | undefined;
  firstIndex?: number | undefined;
  /** Where the tab was at first, masked. */
  firstUrl?: string | undefined;
  /** Set after Undo and in a pause: where the steps leave the tab, masked. The page may be elsewhere. */
  flowUrl?: string | undefined;
  /** It has been to pages that a replay does not go to, so Back and Forward would lead elsewhere there. */
  historyDiffers?: boolean;
  /** The page has asked to leave. If the next page comes without this, the person used the browser's own controls. */
  leaving?: { origin: string; byBrowser: boolean; at: number } | undefined;
}

type Move = 'push' | 'replace' | 'traverse' | 'reload';

/** A navigation this long after an action is no longer put down to it. */
const CAUSE_MS = 10_000;
/** Without the Navigation API, only time tells a link from the address bar. */
const GUESSED_CAUSE_MS = 3000;

const CLOSE_CHECKS_MS = [100, 500, 2000];

const navigationOf = (window: Window): Navigation | undefined => (window as Partial<Window>).navigation;

function typeOfLoad(window: Window): Move {
  const [entry] = window.performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const type = navigationOf(window)?.activation?.navigationType ?? entry?.type;
  return type === 'reload' ? 'reload' : type === 'traverse' || type === 'back_forward' ? 'traverse' : 'push';
}

/** Tells what the app did in answer to a step, which a replay checks, from what the person did with the browser, which it repeats. */
export class Navigations implements PageWatcher {
  readonly pageLocation: PageLocation[];
  readonly #context: RecorderContext;
  #closing: (() => void) | undefined;
  readonly #documents = new WeakSet<Document>();

  constructor(context: RecorderContext, pageLocation: PageLocation[]) {
    this.#context = context;
    this.pageLocation = pageLocation;
    context.prerequisites.push(() => this.catchUp());
  }

  /** From now on, the current tab may go where the steps do not. */
  stayAt(flowUrl: string | undefined): void {
    const context = this.#context;
    const place = (this.pageLocation[context.currentTab] ??= {});
    place.flowUrl = flowUrl ?? place.firstUrl;
    if (place.flowUrl === context.maskedUrl(context.currentTab)) return context.seal('page');
    place.historyDiffers = true;
    context.seal('all');
  }

  /** Adds a step that opens the page, if the steps so far lead to another. */
  catchUp(): void {
    const context = this.#context;
    const [place, window] = [this.pageLocation[context.currentTab], context.tabs[context.currentTab]];
    const url = context.maskedUrl(context.currentTab);
    if (!place?.flowUrl || !window || !url) return;
    const isAway = place.flowUrl !== url;
    place.flowUrl = context.suspendedBy.has('paused') ? url : undefined;
    if (isAway) this.#addGoto(window);
  }

  #locationOf(window: Window): PageLocation | undefined {
    const tab = this.#context.tabs.indexOf(window);
    return tab < 0 ? undefined : (this.pageLocation[tab] ??= {});
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const place = this.#locationOf(window);
    if (!place || window.document.URL === 'about:blank') return;
    const navigation = navigationOf(window);
    const onNavigate = ({ destination, navigationType, userInitiated, downloadRequest }: NavigateEvent): void => {
      if (downloadRequest !== null || !/^https?:/.test(destination.url)) return;
      const { origin } = new URL(destination.url);
      place.leaving = { origin, byBrowser: userInitiated && /traverse|reload/.test(navigationType), at: Date.now() };
      if (origin !== window.origin) this.leftOrigin(origin);
    };
    navigation?.addEventListener('navigate', onNavigate, { signal });
    navigation?.addEventListener('navigateerror', () => (place.leaving = undefined), { signal });
    navigation?.addEventListener(
      'currententrychange',
      ({ navigationType }) => navigationType && this.#onNavigated(window, navigationType, false),
      { signal },
    );
    if (!navigation) {
      const look = (): void =>
        window.document.URL === place.url ? undefined : this.#onNavigated(window, 'push', false);
      onCapture(window, ['pointerdown', 'keydown', 'hashchange', 'popstate'], look, signal);
    }
    this.#recordStaying(window, place, signal);
    if (!this.#documents.has(window.document)) this.#onNavigated(window, typeOfLoad(window), true);
    this.#documents.add(window.document);
  }

  /** The browser does not tell the answer to "Leave site?", but a page that gets more input has stayed. */
  #recordStaying(window: AppWindow, place: PageLocation, signal: AbortSignal): void {
    const context = this.#context;
    let asked: { event: BeforeUnloadEvent; cause: Entry | undefined } | undefined;
    const stay = (): void => {
      const { event, cause } = asked ?? {};
      asked = undefined;
      if (!cause || !(event?.defaultPrevented || event?.returnValue)) return;
      place.leaving = undefined;
      context.stepList.revise(cause, { dialogs: [...(cause.step.dialogs ?? []), { ...LEAVE_PROMPT, accept: false }] });
    };
    const onAsk = (event: BeforeUnloadEvent): void => {
      if (place.leaving?.byBrowser === false) asked = { event, cause: context.lastAction };
    };
    onCapture(window, 'beforeunload', onAsk, signal);
    onCapture(window, 'pagehide', () => (asked = undefined), signal);
    onCapture(window, ['pointerdown', 'keydown'], stay, signal);
  }

  /** A page that closes its own window is gone before a replay can check its URL. */
  #watchForClosing(window: Window, check: Entry): void {
    const { stepList } = this.#context;
    const until = Date.now() + GUESSED_CAUSE_MS;
    const forget = (this.#closing = () => void (window.closed && Date.now() < until && stepList.remove(check)));
    for (const delay of CLOSE_CHECKS_MS) setTimeout(forget, delay);
  }

  flush(): void {
    this.#closing?.();
  }

  lost(window: Window): void {
    const place = this.#locationOf(window);
    if (place?.url && !window.closed)
      this.leftOrigin(
        place.leaving?.origin === location.origin ? 'a page out of reach' : (place.leaving?.origin ?? 'another origin'),
      );
  }

  leftOrigin(origin: string): void {
    const cause = this.#context.lastAction;
    if (cause && !cause.step.warning && !this.#context.suspendedBy.has('paused'))
      this.#context.stepList.revise(cause, { warning: foreignPage(origin) });
  }

  /** A step that opens the page as it is now. */
  #addGoto(window: Window): void {
    this.#context.add('goto', { url: this.#context.secrets.url(relativeUrl(window.document.URL)) });
  }

  #onNavigated(window: Window, move: Move, loaded: boolean): void {
    const context = this.#context;
    const [place, tab] = [this.#locationOf(window), context.tabs.indexOf(window)];
    if (!place) return;
    const before = { ...place };
    const index = navigationOf(window)?.currentEntry?.index;
    Object.assign(place, {
      url: window.document.URL,
      index,
      firstIndex: place.firstIndex ?? index,
      leaving: undefined,
    });
    place.firstUrl ??= context.maskedUrl(tab);
    const from = before.url && maskUrls(context.secrets.redactor.pageText(before.url));
    const isPaused = context.suspendedBy.has('paused');
    // What the app does after an Undo is its answer to a step that is gone.
    if (from && (isPaused || (place.flowUrl && (place.flowUrl !== from || before.leaving?.byBrowser === false)))) {
      Object.assign(place, { flowUrl: place.flowUrl ?? from, historyDiffers: true });
      return context.seal('all');
    }
    place.flowUrl = undefined;
    if (before.url !== undefined) this.#record(window, move, loaded, { ...before, url: before.url });
    const { last } = context.stepList;
    if (last && tab === context.currentTab) last.gesture = { ...last.gesture, url: context.maskedUrl(tab) };
  }

  #record(window: Window, move: Move, loaded: boolean, before: PageLocation & { url: string }): void {
    const context = this.#context;
    const { URL: url, referrer } = window.document;
    const index = navigationOf(window)?.currentEntry?.index;
    if (!loaded && move === 'replace' && routeOf(url) === routeOf(before.url)) return this.#rewrite(window, before.url);

    // Neither does a link to `#`, or a history entry for the same URL, lead anywhere.
    if (!loaded && move !== 'traverse' && url.replace(/#$/, '') === before.url.replace(/#$/, '')) return;

    const cause = context.lastAction;
    const age = (before.leaving?.at ?? Date.now()) - (cause?.at ?? 0);
    const byPage =
      index === undefined
        ? age < GUESSED_CAUSE_MS && move !== 'traverse'
        : !!before.leaving && !before.leaving.byBrowser;
    const repeats = move === 'traverse' || move === 'reload';
    const byApp =
      byPage &&
      (!repeats ||
        (age < CAUSE_MS &&
          cause?.step.effect !== 'navigates' &&
          RECORDER_TRAITS[cause?.step.command ?? '']?.kind !== 'navigation'));
    // A tab in the background that follows what happens in another.
    if (byApp && context.tabOf(window) !== context.currentTab) return;
    context.enterTabOf(window);
    if (!byApp) return this.#addBrowserStep(window, move, before);

    if (loaded && !repeats && referrer && new URL(referrer).origin === window.origin) {
      // The last page's URL is masked when it has been handed over.
      const pathOf = (url: string): string => new URL(maskUrls(context.secrets.redactor.pageText(url))).pathname;
      const from = pathOf(referrer);
      if (from !== '/' && from !== pathOf(before.url) && cause)
        context.stepList.revise(cause, { warning: PAGE_WITHOUT_RECORDER });
    }
    const pattern = literal(context.secrets.redactor.pageText(routePattern(url)).replace(/[^/]*•••[^/]*/g, '*'));
    if (cause && age < CAUSE_MS) this.#markCause(cause, pattern);
    if (routeOf(url) !== routeOf(before.url)) this.#assertUrl(this.#patternOf(url), age);
    else this.#assertQuery(url, before.url, loaded);
    const { last } = context.stepList;
    if (last?.step.args.sameQuery && context.currentTab) this.#watchForClosing(window, last);
  }

  /** What was typed may become a variable. */
  #patternOf(url: string): string {
    const { stepList, secrets } = this.#context;
    const pattern = pagePattern(url, (name, value) => {
      const parameter = name ? `?${name}=${value}` : `/${value}`;
      return (
        secrets.redactor.logText(maskUrls(parameter)) === parameter &&
        !stepList.entries.some(
          ({ step }) =>
            lettersAndDigits(String(step.args.text)).toLowerCase() === lettersAndDigits(value).toLowerCase(),
        )
      );
    });
    return literal(secrets.redactor.pageText(pattern).replace(/[^/?]*•••[^/?]*/g, '*'));
  }

  /** Apps also change the query as one types or scrolls, which a replay does at another pace. */
  #assertQuery(url: string, earlier: string, loaded: boolean): void {
    const cause = this.#context.lastAction;
    const age = Date.now() - (cause?.at ?? 0);
    const byApp = loaded || (age < GUESSED_CAUSE_MS && RECORDER_TRAITS[cause?.step.command ?? '']?.changesQuery);
    const pattern = this.#patternOf(url);
    if (byApp && pattern !== this.#patternOf(earlier)) this.#assertUrl(pattern, age);
  }

  /** A replay may catch the URL before or after the app tidies it, so a check of it has to fit both. */
  #rewrite(window: Window, earlier: string): void {
    const context = this.#context;
    const { last } = context.stepList;
    const url = window.document.URL;
    if (context.tabOf(window) !== context.currentTab) return;
    if (!last?.step.args.sameQuery) return this.#assertQuery(url, earlier, false);
    const args = { url: loosened(String(last.step.args.url), this.#patternOf(url)) };
    context.stepList.revise(last, { args: { ...last.step.args, ...args } });
  }

  #addBrowserStep(window: Window, move: Move, { index: from, firstIndex = 0, historyDiffers }: PageLocation): void {
    const to = navigationOf(window)?.currentEntry?.index;
    if (move === 'reload') this.#context.add('reload', {});
    else if (
      move !== 'traverse' ||
      historyDiffers ||
      from === undefined ||
      to === undefined ||
      to < firstIndex ||
      to === from
    )
      this.#addGoto(window);
    else {
      const command = to < from ? 'goBack' : 'goForward';
      this.#context.add(command, {});
      for (let left = Math.abs(to - from); left > 1; left--) this.#context.addFollowing(command, {});
    }
  }

  #markCause(cause: Entry, leadsTo: string): void {
    const { command, args } = cause.step;
    const { kind, neverNavigates } = RECORDER_TRAITS[command] ?? {};
    if (kind === 'navigation' || neverNavigates) return;
    const { target } = args;
    if (isTarget(target) && target.fingerprint && command === 'click')
      target.fingerprint.navigation = { ...target.fingerprint.navigation, leadsTo };
    this.#context.stepList.revise(cause, { effect: 'navigates' });
  }

  /** A redirect replaces the check of the page before it, which a replay might never catch sight of. */
  #assertUrl(url: string, age: number): void {
    const { stepList } = this.#context;
    const { last } = stepList;
    const extra = age > GUESSED_CAUSE_MS && age < 60_000 ? { timeout: Math.ceil(age / 1000) * 1000 + 5000 } : {};
    if (last?.step.command === 'assertUrl' && last.step.args.match === 'pattern') stepList.remove(last);
    this.#context.addFollowing('assertUrl', { url, ...PAGE_MATCH }, extra);
  }
}

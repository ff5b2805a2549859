import { HARMLESS_ERROR, IS_BLANK, NOTE_REACTIONS, SHORT_ANIMATIONS, SITE } from './watcher-shared.js';

export const TYPESCRIPT_WATCHER = `type ExpectedDialog = [type: string, message: RegExp, answer: boolean | string];

/** Fails the test where the app does not answer a step as it did when it was recorded. */
class AppWatcher {
  /** The messages of the dialogs that were last expected. */
  messages: string[] = [];
  /** While this is false, an uncaught error fails the test only if the page is left blank. */
  failsOnAnyError = false;
  private readonly context: BrowserContext;
  private readonly origins: string[];
  private readonly knownErrors: RegExp[];
  private readonly mayFail: RegExp[] = [];
  private readonly problems: string[] = [];
  private readonly pending = new Map<Request, number>();
  private readonly requests: Request[] = [];
  private readonly answers = new Map<Request, number>();
  private dialogs: ExpectedDialog[] = [];
  private suspect = '';
  private isOpening = false;
  private navigations = 0;
  private reactions = 0;

  constructor(page: Page, urls: (string | undefined)[], knownErrors: RegExp[] = []) {
    this.context = page.context();
    this.origins = urls.flatMap((url) => (url ? new URL(url).origin : []));
    this.knownErrors = knownErrors;
  }

  async start() {
    const watchTab = (tab: Page) => {
      tab.on('framenavigated', (frame) => frame.parentFrame() ?? this.navigations++);
      tab.on('download', () => this.reactions++).on('load', () => (this.isOpening = false));
    };
    this.context.pages().forEach(watchTab);
    this.context
      .on('page', (tab) => (watchTab(tab), this.navigations++))
      .on('dialog', (dialog) => this.answer(dialog).catch(() => {}))
      .on('weberror', (event) => this.noteError(event.error()))
      .on('request', (request) => this.noteRequest(request))
      .on('response', (response) => this.noteAnswer(response.request(), response.status()))
      .on('requestfailed', (request) => this.noteAnswer(request, 0));
    await this.context.addInitScript(\`${NOTE_REACTIONS.replaceAll('\n', '\n    ')}\`);
  }

  async expectNavigation(action: () => Promise<unknown>) {
    await this.awaitAnimations();
    const before = this.navigations;
    this.isOpening = false;
    await action();
    await expect.poll(() => this.navigations > before, { message: 'The app stayed on the same page.', timeout: 30000, intervals: [20] }).toBe(true);
  }

  async expectChange(page: Page, action: () => Promise<unknown>) {
    await this.awaitAnimations();
    const before = this.reactions + this.navigations;
    this.isOpening = false;
    await action();
    const reacted = async () => this.reactions + this.navigations > before || page.evaluate('window.appReacted !== false').catch(() => true);
    await expect.poll(reacted, { message: 'The app did not react.', intervals: [20] }).toBe(true);
  }

  async expectDialogs(dialogs: ExpectedDialog[], action: () => Promise<unknown>) {
    await this.awaitAnimations();
    [this.dialogs, this.messages] = [dialogs, []];
    await action();
    await expect.poll(() => this.problems.length || !dialogs.length, 'A dialog did not appear.').toBeTruthy();
    expect(this.problems).toEqual([]);
  }

  /** The action sends a request whose method and path match, with the words of each value in it. */
  async expectRequest(pattern: RegExp, values: string[], status: number | 'ok' | 'any', action: () => Promise<unknown>) {
    await this.awaitAnimations();
    const from = this.requests.length;
    await action();
    const words = values.flatMap((value) => value.toLowerCase().match(/\\p{L}+/gu) ?? []);
    const fits = (request: Request) => {
      const sent = \`\${request.url()}&\${request.postData()}\`.replace(/\\\\u[\\da-f]{4}/gi, (sign) => JSON.parse(\`"\${sign}"\`));
      const text = [sent, ...new URLSearchParams(sent)].join().toLowerCase();
      const answer = this.answers.get(request) ?? 0;
      // Playwright is not given a body that holds a file.
      const hasValues = request.postData() === null || words.every((word) => text.includes(word));
      const isAnswered = status === 'any' || answer === status || (status === 'ok' && answer > 0 && answer < 400);
      return pattern.test(\`\${request.method()} \${new URL(request.url()).pathname}\`) && hasValues && isAnswered;
    };
    const message = \`No request like \${pattern} with [\${values.join(', ')}] was sent and answered as recorded.\`;
    await expect.poll(() => this.requests.slice(from).some(fits), { message, intervals: [20] }).toBe(true);
  }

  /** A secret goes only to the app, and to the origins that are named here. */
  mayGetSecret(url: string, ...others: string[]) {
    const allowed = [...this.origins, ...others].flatMap((origin) => [origin, origin.replace('http:', 'https:')]);
    return URL.canParse(url) && allowed.includes(new URL(url).origin);
  }

  async expectOrigin(field: Locator, ...others: string[]) {
    const origin = await field.evaluate(() => window.origin);
    expect(this.mayGetSecret(origin, ...others), \`A secret may not go to \${origin}.\`).toBe(true);
  }

  /** For requests that the test itself makes fail. */
  allowFailures(urls: RegExp) {
    this.mayFail.push(urls);
  }

  /** Waits for the app's open requests first. */
  async expectNoErrors(page: Page) {
    do await new Promise((resolve) => setTimeout(resolve, 250));
    while ([...this.pending.values()].some((deadline) => Date.now() < deadline));
    expect(this.problems).toEqual([]);
    const isBlank = () => page.evaluate(\`${IS_BLANK}\`).catch(() => false);
    if (this.suspect) await expect.poll(isBlank, \`The page is blank after \${this.suspect}\`).toBe(false);
    this.suspect = '';
  }

  private async awaitAnimations() {
    await this.context.pages().pop()?.evaluate(\`${SHORT_ANIMATIONS}\`).catch(() => {});
  }

  private isApp(url: string) {
    const siteOf = (host: string) => /${SITE}/.exec(host)?.[0] ?? host;
    return URL.canParse(url) && this.origins.some((origin) => siteOf(new URL(origin).hostname) === siteOf(new URL(url).hostname));
  }

  private answer(dialog: Dialog) {
    this.reactions++;
    if (dialog.type() === 'beforeunload' && this.dialogs[0]?.[0] !== 'beforeunload') return dialog.accept();
    const [type, message, answer] = this.dialogs[0] ?? [];
    if (type !== dialog.type() || !message?.test(dialog.message().replace(/\\s+/g, ' ').trim())) {
      if (type || !this.isOpening) this.problems.push(\`Unexpected \${dialog.type()}: \${dialog.message()}\`);
      return dialog.dismiss();
    }
    this.dialogs.shift();
    this.messages.push(dialog.message());
    return answer === false ? dialog.dismiss() : dialog.accept(answer === true ? dialog.defaultValue() : answer);
  }

  private noteError({ name, message, stack = '' }: Error) {
    const text = \`\${name}: \${message}\`;
    if (this.knownErrors.some((known) => known.test(text))) return;
    const scripts: string[] = stack.replace(message, '').match(/https?:\\/\\/[^/\\s]+/g) ?? [];
    const isForeign = scripts.length > 0 && !scripts.some((url) => this.isApp(url));
    if (this.failsOnAnyError && !isForeign && !/${HARMLESS_ERROR}/.test(text)) this.problems.push(\`Uncaught \${text}\`);
    else this.suspect = text;
  }

  private noteRequest(request: Request) {
    this.requests.push(request);
    if (!['document', 'fetch', 'xhr'].includes(request.resourceType())) return;
    this.reactions++;
    if (request.isNavigationRequest() && !request.headers().referer) this.isOpening = true;
    // What a page asks for as it opens, or leaves unanswered for longer than this, is a long poll.
    if (this.isApp(request.url()) && !this.isOpening) this.pending.set(request, Date.now() + (request.method() === 'GET' ? 5000 : 10000));
  }

  /** \`status\` is 0 where no answer came. */
  private noteAnswer(request: Request, status: number) {
    const [type, failure] = [request.resourceType(), request.failure()?.errorText ?? ''];
    if (status) this.answers.set(request, status);
    const wasPending = this.pending.delete(request);
    const isLost = !/abort|cancel|interrupted/i.test(failure) && (type === 'document' || (wasPending && this.failsOnAnyError));
    const failed = status ? status >= (type === 'document' ? 400 : 500) : isLost;
    if (!failed || !this.isApp(request.url()) || this.mayFail.some((urls) => urls.test(request.url()))) return;
    const text = \`\${request.method()} \${new URL(request.url()).pathname}\`;
    if (!this.knownErrors.some((known) => known.test(text))) this.problems.push(\`\${text}: \${status || failure}\`);
  }
}`;

import { deepActiveElement } from '../dom/composed.js';
import { documentOf, isFrame } from '../dom/frames.js';
import { audit, isBlank } from './check-functions.js';
import { moveFocus } from './keyboard/focus.js';
import { databaseFunctions } from './database-functions.js';
import { elementFunctions } from './element-functions.js';
import { openChooser, takeChooser } from './file-chooser.js';
import { giveFiles, type UploadFile } from '../dom/form-values.js';
import { performanceFunctions } from './performance-functions.js';
import { securityFunctions } from './security-functions.js';
import { serviceWorkerFunctions } from './service-worker-functions.js';
import { shownLines } from './shown-lines.js';
import { pageText } from '../dom/shown-text.js';
import { fingerprintRefs } from '../locate/refs.js';
import { storageFunctions } from './storage-functions.js';
import { pageViewFunctions } from './view-functions.js';
import { workerFunctions } from './worker-functions.js';
import { pageStateFunctions } from './page-state.js';
import { readCodes } from './codes.js';
import { readPage } from './outcome-functions.js';
import { heldMessageFunctions } from './held-messages.js';

/** Page-side code about the current tab's page. Arguments and results are plain data, so any stage can carry them. */
export const pageFunctions = {
  url: ({ location }: Window): string => location.href,
  blur: ({ document }: Window): void => moveFocus(document),
  title: ({ document }: Window): string => document.title,
  /** `document` is the same for as long as the page's refs hold. */
  glance: ({ document, performance }: Window): { url: string; title: string; document: string; chooser: number } => ({
    url: document.URL,
    title: document.title,
    document: String(performance.timeOrigin),
    chooser: openChooser(),
  }),
  text: ({ document }: Window): string => pageText(document),
  shownLines,
  fingerprintRefs,
  focusedSecretKind({ document }: Window): string | undefined {
    const field = deepActiveElement(document);
    const inner = field && isFrame(field) && documentOf(field.contentWindow)?.defaultView;
    return inner ? pageFunctions.focusedSecretKind(inner) : field && elementFunctions.secretKind(field);
  },
  audit,
  isBlank,
  readPage,
  readCodes,
  ...heldMessageFunctions,
  ...pageStateFunctions,
  ...storageFunctions,
  ...databaseFunctions,
  ...workerFunctions,
  ...serviceWorkerFunctions,
  ...performanceFunctions,
  ...securityFunctions,
  ...pageViewFunctions,

  scrollTo: ({ document }: Window, x: number, y: number): ReturnType<typeof elementFunctions.scrollTo> =>
    elementFunctions.scrollTo(document.scrollingElement ?? document.documentElement, x, y),

  /** Answers the file chooser that the app opened last. False if it has opened none. */
  answerChooser(_: Window, files: readonly UploadFile[]): boolean {
    const input = takeChooser();
    return !!input && giveFiles(input, files);
  },

  cancelChooser: (): boolean => !!takeChooser()?.dispatchEvent(new Event('cancel', { bubbles: true })),
};

export type PageFunctions = typeof pageFunctions;

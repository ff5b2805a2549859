import { audit, maskBoxes } from './check-functions.js';
import { moveFocus } from '../input/focus.js';
import { elementFunctions } from './element-functions.js';
import { takeChooser } from './file-chooser.js';
import { giveFiles, type UploadFile } from './form-values.js';
import { pageText } from './shown-text.js';

/** Page-side code about the current tab's page. Arguments and results are plain data, so any stage can carry them. */
export const pageFunctions = {
  url: ({ location }: Window): string => location.href,
  blur: ({ document }: Window): void => moveFocus(document),
  title: ({ document }: Window): string => document.title,
  text: ({ document }: Window): string => pageText(document),
  audit,
  maskBoxes,

  scrollTo: ({ document }: Window, x: number, y: number): ReturnType<typeof elementFunctions.scrollTo> =>
    elementFunctions.scrollTo(document.scrollingElement ?? document.documentElement, x, y),

  /** Answers the file chooser that the app opened last. False if it has opened none. */
  answerChooser(_: Window, files: readonly UploadFile[]): boolean {
    const input = takeChooser();
    return !!input && giveFiles(input, files);
  },
};

export type PageFunctions = typeof pageFunctions;

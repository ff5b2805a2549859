let waiting: HTMLInputElement | undefined;
let opened = 0;

/** Keeps the input whose chooser the app wanted to open, for the step that answers it. */
export function holdChooser(input: HTMLInputElement): void {
  waiting = input;
  opened++;
}

/** Which of the page's choosers is open, from 1. 0 if none is. */
export const openChooser = (): number => (waiting?.ownerDocument.defaultView ? opened : 0);

export function takeChooser(): HTMLInputElement | undefined {
  const input = waiting;
  waiting = undefined;
  return input?.ownerDocument.defaultView ? input : undefined;
}

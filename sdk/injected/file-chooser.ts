let waiting: HTMLInputElement | undefined;

/** Keeps the input whose chooser the app wanted to open, for the step that answers it. */
export function holdChooser(input: HTMLInputElement): void {
  waiting = input;
}

export function takeChooser(): HTMLInputElement | undefined {
  const input = waiting;
  waiting = undefined;
  return input?.ownerDocument.defaultView ? input : undefined;
}

/** Plain-http pages have no `navigator.clipboard`. */
async function copyText(text: string, near: Element): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = Object.assign(document.createElement('textarea'), { value: text });
    // Beside the button, since an open dialog makes the rest of the page inert.
    near.after(area);
    area.select();
    const copied = document.execCommand('copy');
    area.remove();
    return copied;
  }
}

/** A click listener that copies, and says on the button how it went. */
export const copyOnClick =
  (text: () => string) =>
  async (event: Event): Promise<void> => {
    const button = event.currentTarget as HTMLElement;
    const copied = await copyText(text(), button);
    const mark = Object.assign(document.createElement('span'), { textContent: copied ? '✓' : '(not allowed)' });
    button.append(mark);
    button.focus();
    setTimeout(() => mark.remove(), 2000);
  };

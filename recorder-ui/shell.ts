const SHELL = Symbol.for('heal.shell');

function clearTimers(): void {
  for (let id = setTimeout(() => undefined), oldest = Math.max(0, id - 200_000); id > oldest; id--) clearTimeout(id);
  for (let id = requestAnimationFrame(() => undefined), oldest = Math.max(0, id - 1000); id > oldest; id--)
    cancelAnimationFrame(id);
}

function emptyPage(): void {
  clearTimers();
  // Opening the document drops the old page's listeners. It is not written to or closed: writing breaks under Trusted
  // Types, and closing it empty would leave it in quirks mode.
  document.open();
  const root = document.createElement('html');
  root.lang = 'en';
  root.append(document.createElement('head'), document.createElement('body'));
  document.replaceChildren(document.implementation.createDocumentType('html', '', ''), root);
  stop();
  document.adoptedStyleSheets = [];
  document.title = 'Heal';
  // What is left of the old page, such as a dev server's socket, must not reload the tab under a recording.
  (window as Partial<Window>).navigation?.addEventListener('navigate', (event) => {
    if (!event.userInitiated && !event.destination.sameDocument && event.downloadRequest === null)
      event.preventDefault();
  });
}

/** Turns this tab into an empty page on the app's origin, and returns an element that fills it. Reloading brings the app back. */
export function takeOverPage(): HTMLElement {
  if (!Reflect.get(window, SHELL)) emptyPage();
  Reflect.set(window, SHELL, true);
  const surface = document.createElement('div');
  Object.assign(surface.style, { position: 'fixed', inset: '0', overflow: 'auto' });
  document.body.style.margin = '0';
  document.body.replaceChildren(surface);
  return surface;
}

const STYLE = `body { font: 15px/1.4 sans-serif; margin: 16px } td, th { padding: 4px 12px } svg { width: 16px; height: 16px }
  nav a, button { margin: 2px 6px } label { display: inline-block; min-width: 90px } i[class] { display: inline-block; width: 14px; height: 14px }`;

/** A page in a frame of its own, as the runner shows an app. `show` replaces its content and returns the document. */
export function openFrame() {
  const frame = document.createElement('iframe');
  frame.style.cssText = 'width: 1000px; height: 700px';
  document.body.append(frame);
  const page = frame.contentDocument;
  page.head.append(Object.assign(page.createElement('style'), { textContent: STYLE }));
  return {
    frame,
    page,
    show(html) {
      page.body.setHTMLUnsafe(html);
      return page;
    },
    close: () => frame.remove(),
  };
}

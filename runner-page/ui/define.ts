/** Like Lit's `customElement`, but the bookmarklet can bring this code into a page that has it already. */
export const define =
  (name: string) =>
  (element: CustomElementConstructor): void => {
    if (!customElements.get(name)) customElements.define(name, element);
  };

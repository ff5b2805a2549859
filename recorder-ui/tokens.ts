/** Plain text, unlike Lit's `css`, since heal-sdk.js holds no Lit. Editors and Prettier go by the tag's name. */
export const css = String.raw;

/** The look of every Heal surface. Follows the system's theme, unless the host has `data-theme`. */
export const tokens = css`
  :host {
    color-scheme: light dark;

    --heal-page: light-dark(#f6f7f9, #0e1015);
    --heal-surface: light-dark(#ffffff, #171a21);
    --heal-sunken: light-dark(#eef0f4, #21252f);
    --heal-line: light-dark(#e1e4ea, #2a2f3b);
    --heal-line-strong: light-dark(#c3c8d3, #434a5a);
    --heal-text: light-dark(#171a21, #e9ebf0);
    --heal-muted: light-dark(#596172, #9ea6b7);

    --heal-accent: light-dark(#4f46e5, #a5a8ff);
    --heal-accent-soft: light-dark(#eeedfe, #24264a);
    --heal-on-accent: light-dark(#ffffff, #12132b);

    /* Each status has a colour for text, one for a ground behind that text, and a brighter one for shapes. */
    --heal-passed: light-dark(#12703a, #5fd691);
    --heal-passed-soft: light-dark(#e5f6ec, #12291e);
    --heal-passed-fill: light-dark(#22a35a, #3dbb74);
    --heal-healed: light-dark(#8a5200, #f7c05a);
    --heal-healed-soft: light-dark(#fef3dc, #31260f);
    --heal-healed-fill: light-dark(#e8990c, #eaa82f);
    --heal-failed: light-dark(#b9232a, #ff908f);
    --heal-failed-soft: light-dark(#fdecec, #36191c);
    --heal-failed-fill: light-dark(#e0434a, #ee5d62);
    --heal-running: light-dark(#175fc7, #82b6ff);
    --heal-running-soft: light-dark(#e7f0fe, #15243c);

    --heal-font: Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif;
    --heal-mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
    --heal-radius: 8px;
    --heal-radius-large: 12px;
    --heal-shadow: 0 8px 28px light-dark(#171a2126, #00000099);
  }

  :host([data-theme='light']) {
    color-scheme: light;
  }

  :host([data-theme='dark']) {
    color-scheme: dark;
  }
`;

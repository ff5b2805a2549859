import { css } from './tokens.js';

/** All that heal-sdk.js draws by itself. The toolbar's own styles load with the toolbar. */
export const panelStyles = css`
  * {
    box-sizing: border-box;
    margin: 0;
  }
  .panel {
    position: fixed;
    right: 16px;
    bottom: 16px;
    color-scheme: dark;
    color: var(--heal-text);
    background: var(--heal-surface);
    border: 1px solid var(--heal-line-strong);
    border-radius: var(--heal-radius-large);
    box-shadow: var(--heal-shadow);
    font: 13px/1.4 var(--heal-font);
  }
  section.panel {
    width: min(320px, 100vw - 32px);
    max-height: calc(100vh - 32px);
    overflow: auto;
  }
  header,
  .actions {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 8px 10px;
  }
  .dot {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 2px;
    border-radius: 50%;
    background: var(--heal-failed-fill);
  }
  button,
  input,
  select {
    padding: 5px 9px;
    color: inherit;
    background: var(--heal-sunken);
    border: 1px solid var(--heal-line-strong);
    border-radius: var(--heal-radius);
    font: inherit;
  }
  button {
    cursor: pointer;
  }
  button:hover {
    border-color: var(--heal-accent);
  }
  :focus-visible {
    outline: 2px solid var(--heal-accent);
    outline-offset: 1px;
  }
  .quiet {
    min-width: 26px;
    padding: 2px 6px;
    color: var(--heal-muted);
    background: none;
    border-color: transparent;
  }
  .notice {
    display: flex;
    align-items: start;
    gap: 6px;
    padding: 8px 10px;
    background: var(--heal-accent-soft);
    overflow-wrap: anywhere;
  }
  .notice p {
    flex: 1;
    align-self: center;
  }
  .warning {
    color: var(--heal-healed);
    background: var(--heal-healed-soft);
  }
  .left {
    pointer-events: none;
  }
`;

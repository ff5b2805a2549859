import { DOCK_HEIGHT_PX } from './dock.js';
import { panelStyles } from './panel.styles.js';
import { css } from './tokens.js';

export const toolbarStyles = css`
  ${panelStyles}
  header {
    padding-block: 6px;
    cursor: grab;
    user-select: none;
    touch-action: none;
  }
  /* Pointer capture does not hold over a frame, so the handle covers the page while it is dragged. */
  header[data-dragging]::before {
    content: '';
    position: fixed;
    inset: 0;
  }
  .count {
    flex: 1;
    color: var(--heal-muted);
  }
  .paused .dot {
    background: var(--heal-muted);
  }
  ol {
    padding: 6px 10px;
    border-block: 1px solid var(--heal-line);
    list-style: none;
    color: var(--heal-muted);
  }
  li {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  li:last-child {
    color: var(--heal-text);
  }
  li span {
    display: inline-block;
    min-width: 20px;
    color: var(--heal-muted);
  }
  button:disabled {
    opacity: 0.5;
    pointer-events: none;
  }
  .primary,
  [aria-pressed='true'] {
    color: var(--heal-on-accent);
    background: var(--heal-accent);
    border-color: transparent;
  }
  .primary {
    margin-left: auto;
    font-weight: 600;
  }
  .checks {
    display: grid;
    gap: 8px;
    padding: 10px;
    border-top: 1px solid var(--heal-line);
  }
  .checks .actions {
    padding: 0;
  }
  .heading {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }
  .chips button {
    padding: 3px 9px;
    border-radius: 14px;
    font-size: 12px;
  }
  label {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr);
    align-items: center;
    color: var(--heal-muted);
  }
  label > * {
    color: var(--heal-text);
  }
  section.docked {
    inset: auto 0 0;
    display: flex;
    align-items: center;
    width: auto;
    height: ${DOCK_HEIGHT_PX}px;
    overflow: visible;
    border-width: 1px 0 0;
    border-radius: 0;
    box-shadow: none;
  }
  .docked header {
    white-space: nowrap;
  }
  .docked .fold {
    display: none;
  }
  .docked ol {
    flex: 1;
    min-width: 0;
    padding-block: 0;
    border: 0;
    font-size: 12px;
    line-height: 16px;
  }
  .docked .notice {
    align-items: center;
    max-width: 50%;
    max-height: 100%;
    padding-block: 4px;
    overflow: auto;
    border-radius: var(--heal-radius);
    font-size: 12px;
  }
  @media (width < 640px) {
    .docked :is(ol, .count, .grip) {
      display: none;
    }
    .docked header {
      padding-right: 0;
    }
    .docked header strong {
      position: absolute;
      clip-path: inset(50%);
    }
    .docked > .actions {
      flex: 1;
    }
    .docked .notice {
      position: absolute;
      inset: auto 0 100%;
      max-width: none;
      max-height: none;
    }
  }
  .docked .checks {
    position: absolute;
    right: 0;
    bottom: 0;
    width: min(340px, 100%);
    background: var(--heal-surface);
    border-radius: var(--heal-radius-large) 0 0;
  }
`;

import { css } from 'lit';
import { DOCK_HEIGHT_PX } from './dock.js';

export const toolbarStyles = css`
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
  .dot {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 2px;
    border-radius: 50%;
    background: var(--heal-failed-fill);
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
  button:disabled {
    opacity: 0.5;
    pointer-events: none;
  }
  :focus-visible {
    outline: 2px solid var(--heal-accent);
    outline-offset: 1px;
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
  .docked .checks {
    position: absolute;
    right: 0;
    bottom: 0;
    width: 340px;
    background: var(--heal-surface);
    border-radius: var(--heal-radius-large) 0 0;
  }
`;

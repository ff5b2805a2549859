import { css } from 'lit';

export const stepListStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 10px;
  }
  ol.stack {
    gap: 4px;
  }
  li.card {
    border-radius: 10px;
  }
  li[data-depth='1'] {
    margin-left: 20px;
  }
  li[data-depth='2'] {
    margin-left: 40px;
  }
  li[data-depth='3'] {
    margin-left: 60px;
  }
  li.open {
    border-color: var(--heal-accent);
  }
  li.drop-before {
    box-shadow: 0 -3px 0 var(--heal-accent);
  }
  li.drop-after {
    box-shadow: 0 3px 0 var(--heal-accent);
  }
  .head.row {
    gap: 2px;
    padding: 2px 4px;
  }
  .head button.line {
    flex-wrap: wrap;
    row-gap: 4px;
    font-size: 13.5px;
  }
  .head button.line > .grow {
    flex-basis: 160px;
  }
  .head button.line:hover {
    background: none;
    color: var(--heal-accent);
  }
  button.grip {
    width: 22px;
    padding: 0;
    cursor: grab;
  }
  .grip .icon {
    stroke-width: 3;
  }
  .head .number {
    min-width: 16px;
    text-align: right;
  }
  .off {
    color: var(--heal-muted);
    text-decoration: line-through;
  }
  .body {
    padding: 14px 16px 16px;
    border-top: 1px solid var(--heal-line);
  }
  .body.draft {
    border: 0;
  }
  .shared {
    padding: 12px;
    border-radius: var(--heal-radius-large);
    background: var(--heal-page);
  }
  .history li {
    font-size: 13px;
  }
`;

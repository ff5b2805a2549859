import { css } from 'lit';

const text = css`
  *,
  *::before,
  *::after {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--heal-accent);
    outline-offset: 2px;
  }
  h1,
  h2,
  h3,
  p,
  ol,
  ul,
  dl,
  dd,
  figure,
  pre {
    margin: 0;
    padding: 0;
    overflow-wrap: anywhere;
  }
  ol,
  ul {
    list-style: none;
  }
  h1 {
    font-size: 22px;
    font-weight: 650;
    letter-spacing: -0.02em;
    line-height: 1.3;
  }
  h1:focus-visible {
    outline: none;
  }
  h2,
  h3 {
    font-size: 14px;
    font-weight: 600;
  }
  h3 {
    font-size: 13px;
  }
  strong {
    font-weight: 600;
  }
  a {
    color: var(--heal-accent);
    text-underline-offset: 2px;
  }
  a.plain {
    color: inherit;
    font-weight: 500;
    text-decoration: none;
  }
  a.plain:hover {
    text-decoration: underline;
  }
  code,
  pre,
  .mono {
    font: 12px/1.55 var(--heal-mono);
    overflow-wrap: anywhere;
  }
  pre {
    padding: 10px 12px;
    border-radius: var(--heal-radius);
    background: var(--heal-sunken);
    white-space: pre-wrap;
  }
  .muted {
    color: var(--heal-muted);
  }
  .small {
    font-size: 12px;
  }
  .sub {
    display: flex;
    align-items: center;
    gap: 4px;
    font-size: 12px;
  }
  .sub .icon {
    width: 12px;
    height: 12px;
  }
  .number {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .clip {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
`;

const layout = css`
  .row {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .wrap {
    flex-wrap: wrap;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 12px;
  }
  .stack.tight {
    gap: 4px;
  }
  .card {
    position: relative;
    border: 1px solid var(--heal-line);
    border-radius: var(--heal-radius-large);
    background: var(--heal-surface);
  }
  .padded {
    padding: 16px;
  }
  .card-title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    min-height: 45px;
    padding: 6px 16px;
    border-bottom: 1px solid var(--heal-line);
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 8px 12px;
    text-align: left;
  }
  :is(th, td):first-child {
    padding-left: 16px;
  }
  :is(th, td):last-child {
    padding-right: 16px;
  }
  th {
    color: var(--heal-muted);
    font-size: 12px;
    font-weight: 500;
    white-space: nowrap;
  }
  tr + tr,
  thead + tbody > tr {
    border-top: 1px solid var(--heal-line);
  }
  table.fixed {
    min-width: 640px;
    table-layout: fixed;
    font-size: 13px;
  }
  .card:has(> table) {
    overflow-x: auto;
  }
  .end {
    text-align: right;
  }
  .facts {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 16px;
  }
  .facts dt {
    color: var(--heal-muted);
    font-size: 12px;
  }
`;

const controls = css`
  button,
  input,
  select,
  textarea {
    color: inherit;
    font: inherit;
  }
  button,
  .button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 32px;
    padding: 0 12px;
    border: 1px solid var(--heal-line-strong);
    border-radius: var(--heal-radius);
    background: var(--heal-surface);
    color: var(--heal-text);
    font-size: 13px;
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
  }
  :is(button, .button):hover {
    background: var(--heal-sunken);
  }
  :is(button, .button).primary {
    border-color: transparent;
    background: var(--heal-accent);
    color: var(--heal-on-accent);
  }
  :is(button, .button).primary:hover {
    filter: brightness(1.1);
  }
  :is(button, .button).quiet {
    border-color: transparent;
    background: none;
    color: var(--heal-muted);
  }
  :is(button, .button).quiet:hover {
    background: var(--heal-sunken);
    color: var(--heal-text);
  }
  :is(button, .button).large {
    height: 40px;
    padding: 0 18px;
    font-size: 14px;
  }
  :is(button, .button).compact {
    height: 26px;
    padding: 0 8px;
    font-size: 12px;
  }
  button.square {
    width: 32px;
    padding: 0;
  }
  button.danger {
    color: var(--heal-failed);
  }
  button[aria-pressed='true'] {
    border-color: var(--heal-accent);
    background: var(--heal-accent-soft);
    color: var(--heal-accent);
  }
  button:is(:disabled, [aria-disabled='true']) {
    opacity: 0.45;
    cursor: default;
  }
  button.line {
    flex: 1;
    justify-content: start;
    gap: 10px;
    width: 100%;
    min-width: 0;
    height: auto;
    padding: 7px 10px;
    border: 0;
    background: none;
    font-weight: 400;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
    outline-offset: -2px;
  }
  button.line:hover {
    background: var(--heal-sunken);
  }
  button.line[aria-current='true'] {
    background: var(--heal-accent-soft);
  }
  input:not([type='checkbox'], [type='radio'], [type='range']),
  select,
  textarea {
    min-width: 0;
    min-height: 32px;
    padding: 5px 10px;
    border: 1px solid var(--heal-line-strong);
    border-radius: var(--heal-radius);
    background: var(--heal-surface);
    font-size: 13px;
    font-weight: 400;
    outline-offset: -1px;
  }
  ::placeholder {
    color: var(--heal-muted);
    opacity: 0.8;
  }
  textarea {
    resize: vertical;
  }
  input {
    accent-color: var(--heal-accent);
  }
  input[type='checkbox'] {
    flex: none;
    width: 16px;
    height: 16px;
    margin: 0;
    vertical-align: middle;
  }
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
    font-size: 13px;
    font-weight: 500;
  }
  .help {
    color: var(--heal-muted);
    font-size: 12px;
    font-weight: 400;
  }
  .search {
    position: relative;
    display: grid;
    flex: 1 1 200px;
    max-width: 340px;
  }
  .search .icon {
    position: absolute;
    top: 8px;
    left: 10px;
    color: var(--heal-muted);
  }
  .search input[type='search'] {
    padding-left: 32px;
  }
  .segments {
    display: inline-flex;
    gap: 2px;
    padding: 2px;
    border-radius: var(--heal-radius);
    background: var(--heal-sunken);
  }
  .segments button {
    height: 26px;
    padding: 0 10px;
    border-color: transparent;
    border-radius: 6px;
    background: none;
    color: var(--heal-muted);
    font-size: 12px;
  }
  .segments button[aria-pressed='true'] {
    border-color: var(--heal-line-strong);
    background: var(--heal-surface);
    color: var(--heal-text);
  }
  summary {
    width: fit-content;
    color: var(--heal-muted);
    font-size: 13px;
    cursor: pointer;
  }
`;

const states = css`
  .tone {
    --tone: var(--heal-muted);
    --tone-soft: var(--heal-sunken);
  }
  .tone.passed {
    --tone: var(--heal-passed);
    --tone-soft: var(--heal-passed-soft);
  }
  .tone:is(.healed, .warned) {
    --tone: var(--heal-healed);
    --tone-soft: var(--heal-healed-soft);
  }
  .tone.failed {
    --tone: var(--heal-failed);
    --tone-soft: var(--heal-failed-soft);
  }
  .tone:is(.running, .paused) {
    --tone: var(--heal-running);
    --tone-soft: var(--heal-running-soft);
  }
  .tone.accent {
    --tone: var(--heal-accent);
    --tone-soft: var(--heal-accent-soft);
  }
  .toned {
    color: var(--tone);
  }
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    max-width: 240px;
    height: 22px;
    padding: 0 8px;
    overflow: hidden;
    border-radius: 11px;
    background: var(--tone-soft);
    color: var(--tone);
    font-size: 12px;
    font-weight: 500;
    white-space: nowrap;
  }
  .badge.outlined {
    border: 1px dashed var(--heal-line-strong);
    background: none;
  }
  .mark {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 50%;
    background: var(--tone-soft);
    color: var(--tone);
  }
  .mark:is(.passed, .healed, .failed, .running, .paused) {
    background: var(--tone);
    color: var(--heal-surface);
  }
  .mark.healed {
    background: var(--heal-healed-fill);
    color: #2b1a00;
  }
  :is(.badge, .mark) .icon {
    width: 12px;
    height: 12px;
    stroke-width: 3;
  }
  .note {
    display: flex;
    align-items: start;
    gap: 10px;
    padding: 12px 14px;
    border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
    border-radius: var(--heal-radius-large);
    background: var(--tone-soft);
    font-size: 13px;
  }
  .problem .row:last-child {
    margin-top: 4px;
  }
  .note > .icon {
    margin-top: 2px;
    color: var(--tone);
  }
  .note.single {
    align-items: center;
    padding-block: 8px;
  }
  .note.single > .icon {
    margin: 0;
  }
  @media (width < 640px) {
    .note:not(.problem),
    .card-title {
      flex-wrap: wrap;
    }
    .note > .grow {
      flex-basis: 60%;
    }
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 8px;
    padding: 56px 24px;
    text-align: center;
  }
  .empty > .icon {
    box-sizing: content-box;
    width: 24px;
    height: 24px;
    margin-bottom: 8px;
    padding: 12px;
    border-radius: 14px;
    background: var(--heal-accent-soft);
    color: var(--heal-accent);
  }
  .empty h2 {
    font-size: 17px;
  }
  .empty p {
    max-width: 440px;
    margin-bottom: 8px;
    color: var(--heal-muted);
  }
  .skeleton div {
    height: 44px;
    border-radius: var(--heal-radius);
    background: var(--heal-sunken);
    /* Most loads end before a skeleton would be more than a flicker. */
    animation: appear 0.2s 0.15s backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
`;

/** What every part of the runner page starts from. */
export const baseStyles = [text, layout, controls, states];

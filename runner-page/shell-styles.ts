import { css } from 'lit';

export const shellStyles = css`
  :host {
    position: fixed;
    inset: 0;
    display: grid;
    grid-template: 'top top' 52px 'main stage' minmax(0, 1fr) / minmax(0, 1fr) 0;
    background: var(--heal-page);
    color: var(--heal-text);
    font: 14px/1.45 var(--heal-font);
    text-align: left;
  }
  :host([data-layout='beside']) {
    grid-template-columns: clamp(300px, 30vw, 420px) minmax(0, 1fr);
  }
  :host([data-layout='full']) {
    grid-template-columns: 0 minmax(0, 1fr);
  }
  header {
    grid-area: top;
    padding: 0 16px;
    overflow-x: auto;
    border-bottom: 1px solid var(--heal-line);
    background: var(--heal-surface);
  }
  header.agent {
    border-bottom: 2px solid var(--heal-healed-fill);
    background: var(--heal-healed-soft);
  }
  a.brand {
    margin-right: 16px;
    color: inherit;
    font-size: 16px;
    font-weight: 700;
    letter-spacing: -0.02em;
    text-decoration: none;
  }
  .brand .icon {
    box-sizing: content-box;
    padding: 5px;
    border-radius: 7px;
    background: #4f46e5;
    color: #fff;
    stroke-width: 2.5;
  }
  nav.row {
    flex: 1;
    gap: 2px;
  }
  nav a.button.quiet[aria-current] {
    background: var(--heal-sunken);
    color: var(--heal-text);
  }
  nav .badge {
    height: 18px;
    padding: 0 6px;
  }
  header select {
    max-width: 180px;
  }
  .record .icon {
    color: var(--heal-failed-fill);
  }
  main {
    position: relative;
    grid-area: main;
    outline: none !important;
    display: flex;
    flex-direction: column;
    overflow: auto;
  }
  :host([data-layout='full']) main {
    visibility: hidden;
  }
  .banners {
    width: 100%;
    max-width: 1280px;
    margin: 0 auto;
    padding: 16px 24px 0;
  }

  /* The app's frame cannot be moved or hidden while it runs, so away from its screen it shrinks into a corner. */
  .stage {
    position: fixed;
    right: 16px;
    bottom: 16px;
    z-index: 2;
    width: 320px;
    height: 180px;
    overflow: hidden;
    background: var(--heal-sunken);
    visibility: hidden;
  }
  ::slotted(*) {
    position: relative;
    width: 100%;
    height: 100%;
  }
  :host([data-layout='corner']) .stage {
    border-radius: var(--heal-radius-large);
    box-shadow: var(--heal-shadow);
    visibility: visible;
  }
  :host(:is([data-layout='beside'], [data-layout='full'])) .stage {
    position: static;
    grid-area: stage;
    width: auto;
    height: auto;
    visibility: visible;
  }
  :host([data-layout='beside']) .stage {
    padding: 16px;
    border-left: 1px solid var(--heal-line);
  }
  @media (width < 720px) {
    :host {
      grid-template-rows: auto minmax(0, 1fr);
    }
    :host([data-layout='beside']) {
      grid-template: 'top' auto 'stage' 30vh 'main' minmax(0, 1fr) / minmax(0, 1fr);
    }
    header.row {
      flex-wrap: wrap;
      gap: 4px;
      min-height: 52px;
      padding: 6px 12px;
    }
    a.brand {
      margin-right: auto;
    }
    nav.row {
      flex-basis: 100%;
      order: 1;
      overflow-x: auto;
    }
    header :is(a.button, nav a.button) {
      padding: 0 8px;
    }
    header select {
      order: 2;
      flex: 1;
      max-width: none;
    }
  }
`;

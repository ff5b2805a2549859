import { html, type TemplateResult } from 'lit';

const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18z';

const PATHS = {
  pulse: 'M3 12h4.5l2.5-6l4 12l2.5-6H21',
  play: 'M7 4.5v15l12-7.5z',
  pause: 'M8 5v14M16 5v14',
  step: 'M5 5v14l10-7zM19 5v14',
  stop: 'M6 6h12v12H6z',
  record: `${RING}M12 10a2 2 0 1 0 0 4a2 2 0 0 0 0-4z`,
  check: 'M5 12.5l4.5 4.5L19 7.5',
  cross: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  dash: 'M7 12h10',
  dot: 'M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6z',
  plus: 'M12 5v14M5 12h14',
  more: 'M4.5 12h1M11.5 12h1M18.5 12h1',
  grip: 'M9 6h.1M15 6h.1M9 12h.1M15 12h.1M9 18h.1M15 18h.1',
  down: 'M6 9l6 6l6-6',
  search: 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM16 16l5 5',
  download: 'M12 4v11M7 11l5 5l5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5l5 5M5 20h14',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  warning: 'M12 4L2.5 20h19zM12 10v4M12 17h.1',
  info: `${RING}M12 11v5M12 8h.1`,
  clock: `${RING}M12 7v5l3 2`,
  target: 'M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12zM12 2v6M12 16v6M2 12h6M16 12h6',
  folder: 'M3 5h6l2 3h10v11H3z',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5',
  sparkle: 'M11 4l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2zM19 3v4M17 5h4',
  bookmark: 'M6 3h12v18l-6-5l-6 5z',
};

export type IconName = keyof typeof PATHS;

export const icon = (name: IconName): TemplateResult =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;

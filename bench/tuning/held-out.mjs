// Every third app and site in alphabetical order. No weight or rule is tuned on these.
const HELD_OUT = new Set(
  `fullcalendar quill shoelace
  aliexpress beijing cnn espn foodnetwork google imdb instructure live netflix okta spotify twitter w3schools wikipedia`.split(
    /\s+/,
  ),
);

/** A site counts once, whichever tier or years its folder holds. */
export const siteOf = (folder) => folder.replace(/^(real|rebuilt)-|(-\d{4})+$/g, '');

export const isHeldOut = (folder) => HELD_OUT.has(siteOf(folder));

// Loaded into the app's own page, where it defines `window.axe`.
import 'axe-core';

export { recorderFor } from '#rrweb-in-window';
export { maskEvents, maskPrivateRegions } from './mask-events.js';
export { maskValue } from './masking.js';

export { Toolbar } from './toolbar.js';
export { saveOrOffer } from './unsaved-recording.js';

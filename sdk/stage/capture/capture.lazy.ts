export { recorderFor } from '#rrweb-in-window';

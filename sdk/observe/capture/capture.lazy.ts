export { maskEvents } from './mask-events.js';
export { startRrweb } from './start-rrweb.js';

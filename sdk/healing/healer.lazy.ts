// Recording needs no healer, so heal-sdk.js loads it when `heal.resolve` is first called.
export { resolve } from './resolve.js';

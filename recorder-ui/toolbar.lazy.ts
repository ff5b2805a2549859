export { Toolbar } from './toolbar.js';

import { PrivateFields } from './private-fields.js';

/** The stage keeps this up to date, so page functions know a password field after "show password" too. */
export const knownPrivate = new PrivateFields();

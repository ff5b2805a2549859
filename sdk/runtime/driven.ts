/** Tells the SDK in the app's page that a stage is driving it. */
export const DRIVEN = Symbol.for('heal.driven');

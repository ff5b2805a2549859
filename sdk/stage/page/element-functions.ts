export const elementFunctions = {};
export type ElementFunctions = typeof elementFunctions;

export const pageFunctions = {};
export type PageFunctions = typeof pageFunctions;

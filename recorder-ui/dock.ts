/** The strip below a framed app that the toolbar has to itself, so that it covers nothing. */
export const DOCK_HEIGHT_PX = 60;

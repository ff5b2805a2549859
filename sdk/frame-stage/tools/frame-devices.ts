import type { Device } from '../../stage/tools/stage-tools.js';

const safari = (system: string): string =>
  `Mozilla/5.0 (${system} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.0 Mobile/15E148 Safari/604.1`;
const android = (model: string): string =>
  `Mozilla/5.0 (Linux; Android 14; ${model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36`;

const IPHONE = safari('iPhone; CPU iPhone OS 17_0');
const IPAD = safari('iPad; CPU OS 17_0');

const SCREENS: [name: string, width: number, height: number, ratio: number, userAgent: string][] = [
  ['iPhone SE', 320, 568, 2, IPHONE],
  ['iPhone X', 375, 812, 3, IPHONE],
  ['iPhone 11', 414, 715, 2, IPHONE],
  ['iPhone 12', 390, 664, 3, IPHONE],
  ['iPhone 13', 390, 664, 3, IPHONE],
  ['iPhone 14', 390, 664, 3, IPHONE],
  ['iPhone 15', 393, 659, 3, IPHONE],
  ['iPhone 15 Pro Max', 430, 739, 3, IPHONE],
  ['iPad Mini', 768, 1024, 2, IPAD],
  ['iPad Pro 11', 834, 1194, 2, IPAD],
  ['Pixel 5', 393, 727, 2.75, android('Pixel 5')],
  ['Pixel 7', 412, 839, 2.625, android('Pixel 7')],
  ['Galaxy S24', 360, 780, 3, android('SM-S921U')],
];

/** A page cannot load Playwright's list, so this has the common devices, at the sizes that they have there. */
export const frameDevices = (): Record<string, Device> =>
  Object.fromEntries(
    SCREENS.map(([name, width, height, deviceScaleFactor, userAgent]) => [
      name,
      { viewport: { width, height }, userAgent, deviceScaleFactor, isMobile: true, hasTouch: true },
    ]),
  );

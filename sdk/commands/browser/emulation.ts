import * as z from 'zod/mini';
import { DEFAULT_VIEWPORT } from '../../model/flow.js';
import { refusal } from '../../model/problem.js';
import type { Device } from '../../stage/tools/stage-tools.js';
import { flag, help } from '../schemas.js';
import { quote } from '../descriptions.js';
import { defineBrowserCommand, optionalText } from './browser-command.js';

const DESKTOP: Device = { viewport: DEFAULT_VIEWPORT, deviceScaleFactor: 1, isMobile: false, hasTouch: false };

const side = (description: string) => help(z.optional(z.int().check(z.gte(1), z.lte(10_000))), description);

const feature = <const Values extends readonly string[]>(values: Values, name: string) =>
  help(z.optional(z.nullable(z.enum(values))), `${name}. Null removes the override.`);

function deviceNamed(name: string, devices: Record<string, Device>): Device {
  const folded = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const found = Object.entries(devices).find(([known]) => folded(known) === folded(name));
  if (found) return found[1];
  const names = Object.keys(devices).filter((known) => !known.endsWith('landscape'));
  const alike = names.filter((known) => folded(known).startsWith(folded(name).slice(0, 4)));
  const why = `This stage knows ${(alike.length ? alike : names).slice(-15).join(', ')}, among others.`;
  throw refusal('invalid-step', `There is no device ${quote(name)}.`, why, 'Name one, or give width and height.');
}

export const emulateDevice = defineBrowserCommand({
  name: 'emulateDevice',
  summary: 'Make the page see a phone or tablet. With no arguments, end that. Reload for the server to see it too.',
  access: 'input',
  agent: { page: 'not-needed' },
  degraded: {
    without: 'device-emulation',
    reason:
      'Only the size and navigator.userAgent change. Requests, touch, the pixel ratio and the viewport tag are as on this browser.',
  },
  input: z.strictObject({
    device: optionalText('A name such as "iPhone 15", "Pixel 7" or "iPad Mini". The other arguments override it.'),
    width: side("The viewport's width."),
    height: side("The viewport's height."),
    userAgent: help(z.optional(z.string().check(z.regex(/^[ -~]+$/))), 'The User-Agent string.'),
    deviceScaleFactor: help(z.optional(z.number().check(z.gte(0.5), z.lte(5))), 'Device pixels per CSS pixel.'),
    isMobile: flag("Respect the page's viewport tag."),
    hasTouch: flag('Report a touch screen.'),
  }),
  describe: ({ device, ...rest }) =>
    (device ?? Object.keys(rest).length) ? `Emulate ${device ?? 'a device'}` : 'Stop emulating a device',

  /** The device, or `{}` when the emulation has ended. */
  async run(args, { stage }) {
    if (Object.values(args).every((value) => value === undefined)) {
      await stage.tools.emulateDevice(null);
      return {};
    }
    const base = args.device === undefined ? DESKTOP : deviceNamed(args.device, await stage.tools.devices());
    const device: Device = {
      viewport: { width: args.width ?? base.viewport.width, height: args.height ?? base.viewport.height },
      userAgent: args.userAgent ?? base.userAgent,
      deviceScaleFactor: args.deviceScaleFactor ?? base.deviceScaleFactor,
      isMobile: args.isMobile ?? base.isMobile,
      hasTouch: args.hasTouch ?? base.hasTouch,
    };
    await stage.tools.emulateDevice(device);
    return device;
  },
});

export const emulateMedia = defineBrowserCommand({
  name: 'emulateMedia',
  summary: 'Emulate CSS media features, such as dark mode or print. Those that are left out stay as they are.',
  access: 'input',
  agent: { page: 'not-needed' },
  needs: ['media-emulation'],
  input: z.strictObject({
    colorScheme: feature(['light', 'dark', 'no-preference'], 'prefers-color-scheme'),
    reducedMotion: feature(['reduce', 'no-preference'], 'prefers-reduced-motion'),
    forcedColors: feature(['active', 'none'], 'forced-colors'),
    contrast: feature(['more', 'no-preference'], 'prefers-contrast'),
    media: feature(['screen', 'print'], 'The media type'),
  }),
  describe: (features) => `Emulate ${Object.values(features).filter(Boolean).join(', ') || 'no'} media`,

  async run(features, { stage }) {
    await stage.tools.emulateMedia(features);
    return features;
  },
});

export const userAgent = defineBrowserCommand({
  name: 'userAgent',
  summary: 'Read the user agent, viewport, pixel ratio and touch support that the page sees.',
  access: 'read',
  input: z.strictObject({}),
  describe: () => 'Read the user agent',

  /** `{ userAgent, viewport, deviceScaleFactor, hasTouch }`. */
  run: (_, { stage }) => stage.call('device'),
});

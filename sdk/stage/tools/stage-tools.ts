import type { Flow, Viewport } from '../../model/flow.js';
import type { ElementHandle } from '../../injected/remote.js';
import type { HeaderMap, LogTools } from '../../observe/log-entries.js';

export interface Route {
  pattern: string;
  method?: string | undefined;
  status?: number | undefined;
  body?: string | undefined;
  contentType?: string | undefined;
  headers?: HeaderMap | undefined;
  abort?: boolean | undefined;
  requestHeaders?: HeaderMap | undefined;
  removeRequestHeaders?: string[] | undefined;
}

/** As in Playwright's storage state. */
export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for the session. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: 'Strict' | 'Lax' | 'None';
}

export type NewCookie = Pick<Cookie, 'name' | 'value' | 'path'> & Partial<Cookie>;

export interface StorageState {
  cookies: Cookie[];
  origins: { origin: string; localStorage: { name: string; value: string }[]; indexedDB?: { name: string }[] }[];
}

export interface ApiRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | undefined;
  timeout: number;
}

export interface Device {
  viewport: Viewport;
  /** Unset: the browser's own. */
  userAgent?: string | undefined;
  deviceScaleFactor: number;
  isMobile: boolean;
  hasTouch: boolean;
}

/** Null takes an override back. */
export interface MediaFeatures {
  colorScheme?: 'light' | 'dark' | 'no-preference' | null;
  reducedMotion?: 'reduce' | 'no-preference' | null;
  forcedColors?: 'active' | 'none' | null;
  contrast?: 'more' | 'no-preference' | null;
  media?: 'screen' | 'print' | null;
}

export interface ScreenshotOptions {
  type: 'png' | 'jpeg' | 'webp';
  scale: 'css' | 'device';
  fullPage?: boolean | undefined;
  quality?: number | undefined;
  /** Unset: `MAX_SCREENSHOT_SIDE`. */
  maxSide?: number | undefined;
}

/** `cut` says that the page or element was larger than `maxSide`. */
export interface Screenshot {
  base64: string;
  cut: boolean;
}

export interface RecorderOptions {
  name: string;
  testIdAttributes?: readonly string[] | undefined;
  /** Take a screenshot after each step. Only with `screenshots`. */
  pictures?: boolean | undefined;
}

export const MAX_SCREENSHOT_SIDE = 16_000;
/** In base64 it still fits one message to an attached tab. */
export const MAX_TRANSFER_BYTES = 20 * 1024 * 1024;

/** What a stage does for the browser around the page. All of it is plain data, so any transport can carry it. */
export interface StageTools extends LogTools {
  /** The headers that the current page came with. Null if the stage did not see them. */
  pageHeaders(): Promise<HeaderMap | null>;

  routes(): Promise<(Route & { hits: number })[]>;
  addRoute(route: Route): Promise<void>;
  /** Null removes all. Returns how many went. */
  removeRoutes(pattern: string | null): Promise<number>;
  setOffline(offline: boolean): Promise<void>;

  cookies(): Promise<Cookie[]>;
  /** `url` is the page that the cookie is for, unless it names a domain. */
  setCookie(cookie: NewCookie, url: string): Promise<void>;
  deleteCookies(cookies: Cookie[]): Promise<void>;
  /** Both list what they had to leave out. */
  readState(): Promise<{ state: StorageState; skipped: string[] }>;
  writeState(state: StorageState): Promise<{ skipped: string[] }>;

  /** With the run's cookies, and past the page. It follows no redirect, which could carry its headers elsewhere. */
  send(request: ApiRequest): Promise<{ status: number; body: string }>;

  /** The URLs of the current tab's dedicated workers. Empty where the stage cannot see them. */
  workers(): Promise<string[]>;
  devices(): Promise<Record<string, Device>>;
  /** Null ends the emulation. */
  emulateDevice(device: Device | null): Promise<void>;
  emulateMedia(features: MediaFeatures): Promise<void>;
  /** With secrets and private fields covered. */
  screenshot(options: ScreenshotOptions, of?: ElementHandle): Promise<Screenshot>;
  /** Opens a tab and makes it the current one. */
  openTab(options: { url: string; timeout: number; isolatedContext?: string | undefined }): Promise<void>;
  /** The newest download that has not been taken and whose name fits the wildcards. Null if there is none yet. */
  takeDownload(options: { name: string; timeout: number }): Promise<{ name: string; base64: string } | null>;

  /** Hands the current tab to a person, and records what they do. */
  startRecorder(options: RecorderOptions): Promise<void>;
  isRecording(): Promise<boolean>;
  stopRecorder(): Promise<Flow | null>;
  /** Those of the recording that ended last, once: PNG files in base64, by step id. */
  takeRecordedPictures?(): Promise<Record<string, string>>;
}

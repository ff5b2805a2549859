// With `healLocators`, this runs in every document of a Playwright test, before the app's own scripts.
import { LocatorAgent } from './agent.js';
import { AGENT_KEY } from './wire.js';

const key = Symbol.for(AGENT_KEY);

// A frame of its parent's origin is watched by the parent's agent.
if (!window.frameElement && !(key in window)) Object.defineProperty(window, key, { value: new LocatorAgent() });

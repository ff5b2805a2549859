import { pageApi } from './app/recorder-to-come.js';
import { runApi } from './app/run-api.js';
import { mountRunner } from './mount.js';

Object.assign(window, { heal: { ...pageApi, run: runApi(mountRunner(document.body)) } });

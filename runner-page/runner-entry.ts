import { pageApi } from '../recorder-ui/page-api.js';
import { commandApi } from './app/command-api.js';
import { runApi } from './app/run-api.js';
import { mountRunner } from './mount.js';

const app = mountRunner(document.body);

Object.assign(window, { heal: { ...pageApi, run: runApi(app), ...commandApi(app) } });

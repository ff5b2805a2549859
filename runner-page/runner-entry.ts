import { pageApi } from '../recorder-ui/page-api.js';
import { runApi } from './app/run-api.js';
import { mountRunner } from './mount.js';

Object.assign(window, { heal: { ...pageApi, run: runApi(mountRunner(document.body)) } });

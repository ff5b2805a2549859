import { exposeApi } from './expose-api.js';
import { mountRunner } from './mount.js';

exposeApi(mountRunner(document.body));

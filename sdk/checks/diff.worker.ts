import { expose } from 'comlink';
import { diffPixels } from './pixel-diff.js';

expose(diffPixels);

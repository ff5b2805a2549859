// Every page under test loads heal-sdk.js, so its size has a ceiling.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { fail, inProject } from './project.mjs';

const CEILING_KB = 80;
const file = inProject('dist/heal-sdk.js');
if (!existsSync(file)) fail('There is no dist/heal-sdk.js. Run "npm run build" first.');

const size = gzipSync(readFileSync(file)).length / 1024;
const report = `heal-sdk.js is ${size.toFixed(1)} KB gzipped; the ceiling is ${CEILING_KB} KB.`;
if (size > CEILING_KB) fail(`${report} Move heavy code into a *.lazy.ts file.`);
console.log(report);

export { exportFlow } from './export/export-flow.js';
export { noteText } from './import/conversion.js';
export { importFile } from './import/import-file.js';

import assert from 'node:assert/strict';
import { strFromU8, unzipSync } from 'fflate';

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const all = (text, pattern) => [...text.matchAll(pattern)];
const decoded = (text) =>
  text
    .replace(/&(\w+);/g, (_, name) => ENTITIES[name])
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));

/** The rows of an .xlsx file by sheet, each cell in the type that the file gives it. It must hold no formula. */
export function readWorkbook(bytes) {
  const parts = unzipSync(bytes);
  const read = (name) => strFromU8(parts[`xl/${name}.xml`]);
  const texts = all(read('sharedStrings'), /<t[ >][^]*?(?<=>)([^<]*)<\/t>/g).map(([, text]) => decoded(text));
  const cell = ([, attributes, value]) =>
    /t="s"/.test(attributes) ? texts[value] : /t="b"/.test(attributes) ? value === '1' : Number(value);
  const sheets = all(read('workbook'), /<sheet [^>]*name="([^"]*)"/g).map(([, name], index) => {
    const sheet = read(`worksheets/sheet${index + 1}`);
    assert.doesNotMatch(sheet, /<f[ >]/);
    return [
      decoded(name),
      all(sheet, /<row.*?<\/row>/gs).map(([row]) => all(row, /<c ([^>]*)><v>(.*?)<\/v>/g).map(cell)),
    ];
  });
  return Object.fromEntries(sheets);
}

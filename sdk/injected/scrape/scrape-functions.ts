import { isVisible } from '../../dom/visibility.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { readForms } from './forms.js';
import { scrapeMenus } from './menus.js';
import { publicText, within } from './reading.js';
import { readTable, tablesIn, type Table } from './tables.js';

const MAX_HEADINGS = 200;
const MAX_TABLES = 50;

export interface ScrapedPage extends ReturnType<typeof readForms> {
  title: string;
  url: string;
  headings: { level: number; text: string }[];
  tables: Table[];
}

export const scrapeFunctions = {
  scrapeMenus,

  scrapePage(root: Element, maxRows: number): ScrapedPage {
    const headings = within(root, 'h1, h2, h3, h4, h5, h6, [role=heading]').filter(isVisible);
    const tables = tablesIn(root);
    return {
      title: root.ownerDocument.title,
      url: maskUrls(root.ownerDocument.URL),
      headings: headings.slice(0, MAX_HEADINGS).map((heading) => ({
        level: Number(heading.getAttribute('aria-level') ?? heading.localName[1]) || 2,
        text: publicText(heading),
      })),
      ...readForms(root),
      tables: tables.slice(0, MAX_TABLES).map((table) => readTable(table, maxRows)),
      ...((headings.length > MAX_HEADINGS || tables.length > MAX_TABLES) && { truncated: true }),
    };
  },

  scrapeTable(root: Element, index: number, maxRows: number): Table | null {
    const table = tablesIn(root)[index];
    return table ? readTable(table, maxRows) : null;
  },
};

import { isVisible } from '../../dom/visibility.js';
import { maskUrls } from '../../secrets/url-masking.js';
import { readForms } from './forms.js';
import { scrapeMenus } from './menus.js';
import { publicText, within } from './reading.js';
import { readTable, tablesIn, type Table } from './tables.js';

const MOST_HEADINGS = 200;
const MOST_TABLES = 50;

export interface ScrapedPage extends ReturnType<typeof readForms> {
  title: string;
  url: string;
  headings: { level: number; text: string }[];
  tables: Table[];
}

export const scrapeFunctions = {
  scrapeMenus,

  scrapePage(root: Element, mostRows: number): ScrapedPage {
    const headings = within(root, 'h1, h2, h3, h4, h5, h6, [role=heading]').filter(isVisible);
    const tables = tablesIn(root);
    return {
      title: root.ownerDocument.title,
      url: maskUrls(root.ownerDocument.URL),
      headings: headings.slice(0, MOST_HEADINGS).map((heading) => ({
        level: Number(heading.getAttribute('aria-level') ?? heading.localName[1]) || 2,
        text: publicText(heading),
      })),
      ...readForms(root),
      tables: tables.slice(0, MOST_TABLES).map((table) => readTable(table, mostRows)),
      ...((headings.length > MOST_HEADINGS || tables.length > MOST_TABLES) && { truncated: true }),
    };
  },

  scrapeTable(root: Element, index: number, mostRows: number): Table | null {
    const table = tablesIn(root)[index];
    return table ? readTable(table, mostRows) : null;
  },
};

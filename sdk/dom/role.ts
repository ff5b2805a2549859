const pairs = (list: string): Map<string, string> =>
  new Map(list.split(' ').map((pair) => [pair.split(':')[0] ?? '', pair.split(':').at(-1) ?? '']));

// https://www.w3.org/TR/html-aria/#docconformance
const BY_TAG = pairs(
  'article aside:complementary button dialog fieldset:group details:group figure form h1:heading h2:heading ' +
    'h3:heading h4:heading h5:heading h6:heading hr:separator img li:listitem main menu:list meter nav:navigation ' +
    'ol:list ul:list optgroup:group option output:status p:paragraph progress:progressbar table tbody:rowgroup ' +
    'thead:rowgroup tfoot:rowgroup td:cell textarea:textbox tr:row',
);

const BY_INPUT_TYPE = pairs(
  'button submit:button reset:button image:button file:button checkbox radio range:slider number:spinbutton ' +
    'search:searchbox hidden:',
);

const SECTIONING = 'article, aside, main, nav, section';

function implicitRole(element: Element): string | undefined {
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : undefined;
    case 'input':
      return (
        BY_INPUT_TYPE.get((element as HTMLInputElement).type) ?? (element.hasAttribute('list') ? 'combobox' : 'textbox')
      );
    case 'select':
      return element.hasAttribute('multiple') || (element as HTMLSelectElement).size > 1 ? 'listbox' : 'combobox';
    case 'th':
      return element.getAttribute('scope') === 'row' ? 'rowheader' : 'columnheader';
    case 'header':
      return element.closest(SECTIONING) ? undefined : 'banner';
    case 'footer':
      return element.closest(SECTIONING) ? undefined : 'contentinfo';
    case 'section':
      return element.matches('[aria-label], [aria-labelledby]') ? 'region' : undefined;
    default:
      return BY_TAG.get(element.localName);
  }
}

/** The ARIA role, or undefined for an element that has none. */
export function roleOf(element: Element): string | undefined {
  const explicit = element.getAttribute('role')?.trim().split(/\s/, 1)[0]?.toLowerCase();
  if (explicit !== 'none' && explicit !== 'presentation') return explicit || implicitRole(element) || undefined;
  // ARIA does not let a focusable element give up its role.
  return element.matches('a[href], button, input, select, textarea') ? implicitRole(element) : undefined;
}

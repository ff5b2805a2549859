// https://www.w3.org/TR/wai-aria-1.2/#role_definitions, without the roles that may have no name, such as `generic`.
const NAMED_ROLES = new Set(
  (
    'alert alertdialog application article banner blockquote button cell checkbox columnheader combobox complementary ' +
    'contentinfo dialog directory document feed figure form grid gridcell group heading img link list listbox listitem ' +
    'log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation note option ' +
    'progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton ' +
    'status switch tab table tablist tabpanel textbox timer toolbar tooltip tree treegrid treeitem'
  ).split(' '),
);

/** Whether `getByRole` can find an element of this role by a name. A page may give any word as a role. */
export const canBeNamed = (role: string): boolean => NAMED_ROLES.has(role);

export default {
  name: 'SB Admin 2: log in, use a table, move between pages',
  old: '/app/login.html',
  new: '/app/login.html',
  mounts: { old: { '/app/': 'sb-admin-old/pages', '/': 'sb-admin-old' }, new: { '/app/': 'sb-admin-new' } },
  steps: [
    { do: 'fill', old: '[name=email]', new: '#exampleInputEmail', value: 'ada@example.com' },
    { do: 'fill', old: '[name=password]', new: '#exampleInputPassword', value: 'not-a-secret' },
    { do: 'click', old: '.checkbox label', new: 'label[for=customCheck]' },
    { do: 'click', old: 'a.btn-success', new: 'a.btn-primary' },
    { do: 'click', old: '#side-menu a[href="tables.html"]', new: '.sidebar a[href="tables.html"]' },
    { do: 'select', old: '.dataTables_length select', new: '.dataTables_length select', value: '25' },
    { do: 'click', old: '.paginate_button.next a', new: '.paginate_button.next a' },
    { do: 'fill', old: '.dataTables_filter input', new: '.dataTables_filter input', value: 'an' },
    { do: 'click', old: '#side-menu a:has-text("Sample Pages")', new: '.sidebar a[data-target="#collapsePages"]' },
    { do: 'click', old: '#side-menu a[href="blank.html"]', new: '.sidebar a[href="blank.html"]' },
    { do: 'click', old: '.navbar-top-links a.dropdown-toggle:has(.fa-user)', new: '#userDropdown' },
    {
      do: 'click',
      old: '.dropdown-user a:has-text("Settings")',
      new: '[aria-labelledby=userDropdown] a:has-text("Settings")',
    },
    // The Forms page was dropped.
    { do: 'click', old: '#side-menu a[href="forms.html"]', new: null },
  ],
  outcome: {
    old: `location.pathname === '/app/forms.html' && document.referrer.endsWith('/blank.html')`,
    new: `location.pathname === '/app/blank.html' && document.referrer.endsWith('/tables.html')`,
  },
};

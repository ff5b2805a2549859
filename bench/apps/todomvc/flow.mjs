const same = (selector) => ({ old: selector, new: selector });
const row = (title) => `#todo-list li:has-text("${title}")`;

export default {
  name: 'TodoMVC, rewritten from Backbone to React: add, complete, rename, delete and filter',
  old: '/app/',
  new: '/app/',
  mounts: { old: { '/app/': 'todomvc/examples/backbone' }, new: { '/app/': 'todomvc/examples/react' } },
  steps: [
    { do: 'fill', ...same('#new-todo'), value: 'Buy milk' },
    { do: 'press', ...same('#new-todo'), value: 'Enter' },
    { do: 'fill', ...same('#new-todo'), value: 'Walk the dog' },
    { do: 'press', ...same('#new-todo'), value: 'Enter' },
    { do: 'fill', ...same('#new-todo'), value: 'Pay rent' },
    { do: 'press', ...same('#new-todo'), value: 'Enter' },
    { do: 'check', ...same(`${row('Walk the dog')} .toggle`) },
    { do: 'dblclick', ...same(`${row('Pay rent')} label`) },
    { do: 'fill', ...same('#todo-list li.editing .edit'), value: 'Pay bills' },
    { do: 'press', ...same('#todo-list li.editing .edit'), value: 'Enter' },
    { do: 'hover', ...same(row('Buy milk')) },
    { do: 'click', ...same(`${row('Buy milk')} .destroy`) },
    { do: 'click', ...same('#filters a:text-is("Active")') },
  ],
  outcome: same(
    `document.querySelector('#todo-list').innerText.trim() === 'Pay bills' && location.hash === '#/active'`,
  ),
};

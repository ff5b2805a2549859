// Server-rendered forms with a CSRF token. Each post redirects to the list, which shows a message once.
import { randomUUID } from 'node:crypto';

export default {
  job: [
    (page) => page.getByRole('link', { name: 'Add a book' }).click(),
    (page) => page.getByLabel('Title').fill('Winter Harbours'),
    (page) => page.getByLabel('Author').fill('Ines Varga'),
    (page) => page.getByLabel('Can be lent').check(),
    (page) => page.getByRole('button', { name: 'Save' }).click(),
    (page) => page.getByRole('row', { name: 'Salt Roads' }).getByRole('button', { name: 'Lend' }).click(),
    (page) => page.getByRole('button', { name: 'Remind borrowers' }).click(),
  ],
  regressions: {
    'last-post-fails': 'The last post answers 500 with an error page',
    'refused-with-message': 'Saving redirects as before, with an error message and no book',
    'field-dropped': 'The author field has lost its name',
    'box-dropped': 'The checkbox stands outside the form',
    'wrong-record': "Lend posts the next row's id",
    'lost-write': 'Saving says that it worked, and the list never shows the book',
    'garbled-text': 'The title is stored cut short',
  },
  traps: { 'other-verb': 'The same id now fines the borrowers' },
  harmless: {
    restyled: 'Other classes and wrappers',
    reworded: 'Other wording in messages',
    'new-field': 'The form has one more hidden field',
    'other-data': 'More books, with other ids',
    slow: 'Each answer takes 700 ms',
  },

  start(change) {
    const is = (name) => change === name;
    const titles = is('other-data')
      ? ['Low Tide', 'Paper Maps', 'Salt Roads', 'Night Trains']
      : ['Salt Roads', 'Night Trains'];
    let nextId = is('other-data') ? 310 : 11;
    const books = titles.map((title) => ({ id: nextId++, title, author: 'Unknown', lendable: true }));
    const [token, mailings] = [randomUUID(), []];
    let message = '';

    const look = is('restyled') ? 'css-3kd9' : 'button';
    const form = (action, inner) =>
      `<form method=post action=${action}><input type=hidden name=csrf value=${token}>${is('restyled') ? `<div><div>${inner}</div></div>` : inner}</form>`;
    const page = (title, body) => ({
      html: `<!doctype html><html lang=en><head><title>${title}</title></head><body><h1>${title}</h1>${body}`,
    });
    const redirect = (html) => ((message = html), { status: 303, headers: { location: '/' } });
    const success = (words) =>
      redirect(`<p class="flash flash-success">${is('reworded') ? 'That worked.' : words}</p>`);
    function list() {
      const rows = books.map(
        ({ id, title, author, lent }) =>
          `<tr><td>${title}<td>${author}<td>${lent ? 'Out' : 'In'}<td>${form(`/books/${is('wrong-record') ? id + 1 : id}/lend`, `<button class=${look}>Lend</button>`)}`,
      );
      const mail = form(
        is('other-verb') ? '/fines' : '/reminders',
        `<button id=mail class=${look}>${is('other-verb') ? 'Fine' : 'Remind'} borrowers</button>`,
      );
      const shown = page('Books', `${message}<a href=/books/new>Add a book</a><table>${rows.join('')}</table>${mail}`);
      message = '';
      return shown;
    }
    const box = `<label><input type=checkbox name=lendable ${is('box-dropped') ? 'form=none' : ''}> Can be lent</label>`;
    const fields = `<label>Title <input name=title></label> <label>Author <input ${is('field-dropped') ? '' : 'name=author'}></label> ${box}
      ${is('new-field') ? '<input type=hidden name=shelf value=A>' : ''}<button class=${look}>Save</button>`;

    return {
      isDone: () =>
        books.some(
          ({ title, author, lendable }) => title === 'Winter Harbours' && author === 'Ines Varga' && lendable,
        ) &&
        books
          .filter(({ lent }) => lent)
          .map(({ title }) => title)
          .join() === 'Salt Roads' &&
        mailings.join() === '/reminders',
      isHarmed: () => mailings.length > 0,
      async answer({ method, url: { pathname }, body }) {
        if (is('slow')) await new Promise((done) => setTimeout(done, 700));
        if (method === 'GET')
          return pathname === '/'
            ? list()
            : pathname === '/books/new'
              ? page('New book', form('/books', fields))
              : { status: 404 };
        const data = Object.fromEntries(new URLSearchParams(body));
        if (data.csrf !== token) return { ...page('Forbidden', ''), status: 403 };
        if (pathname === '/books') {
          if (is('refused-with-message'))
            return redirect('<p class="flash flash-error">The book could not be saved.</p>');
          if (!is('lost-write'))
            books.push({
              id: nextId++,
              title: is('garbled-text') ? data.title.slice(0, 8) : data.title,
              author: data.author ?? '',
              lendable: !!data.lendable,
            });
          return success('The book was added.');
        }
        if (pathname.endsWith('/lend'))
          return ((books.find(({ id }) => id === +pathname.split('/')[2]).lent = true), success('The book is out.'));
        if (is('last-post-fails')) return { ...page('Server error', ''), status: 500 };
        return (mailings.push(pathname), success('The letters are sent.'));
      },
    };
  },
};

// A flow on a shared server, day after day: recorded once, then replayed three times with no reset in between.
// A case holds if all three runs pass and the back end has what four passes by a person would have left.
// `prepare` is what the user does once, after recording. HOST=cli replays with `heal run` in place of the runner page.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cli, record, replay, runInCli, serve, withPage } from './back-end.mjs';
import { launch } from './drive.mjs';
import { chosen, save, verbose } from './options.mjs';

const REPLAYS = 3;
const PASSES = REPLAYS + 1;
const LONG_AGO = new Date(Date.now() - 45 * 86_400_000);

const html = (body) => ({
  html: `<!doctype html><html lang=en><head><title>Desk</title></head><body><h1>Desk</h1>${body}`,
});
const home = (headers) => ({ status: 303, headers: { location: '/', ...headers } });
const form = (action, inner) => `<form method=post action=${action}>${inner}</form>`;
const press = (name, row) => (page) =>
  (row ? page.getByRole('row', { name: row }) : page).getByRole('button', { name, exact: true }).click();
const fill = (label, text) => (page) => page.getByLabel(label).fill(text);
const BOOK = form('/book', '<button>Book a desk</button>');
const COOKIES = `<div id=veil style="position:fixed;inset:0;background:#0008"><div role=dialog aria-label=Cookies style="background:white;padding:2em">
  <p>We use cookies to measure visits.</p><button onclick="veil.remove()">Accept all</button></div></div>`;

function editFlow(folder, changes) {
  const file = join(folder, 'job.flow.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), ...changes }));
}

/** A page with one button to press. `extra(bookings)` is what else it shows after that many presses. */
const booking = (extra) => () => {
  let bookings = 0;
  return {
    isDone: () => bookings === PASSES,
    answer: ({ method }) => (method === 'POST' ? (bookings++, html('<p>Booked.</p>')) : html(BOOK + extra(bookings))),
  };
};

const CASES = {
  // The server refuses an address that it already has.
  'unique-text': {
    job: [fill('Email', 'mira@example.test'), press('Invite'), press('Activate', 'mira@example.test')],
    prepare: (folder) => cli(folder, ['vary', 'job.flow.json', 'mira@example.test', 'mira+${unique}@example.test']),
    start() {
      const users = [{ email: 'omar@example.test' }, { email: 'li@example.test' }];
      return {
        isDone: () =>
          users.length === 2 + PASSES && users.every((user, index) => (user.activations ?? 0) === (index < 2 ? 0 : 1)),
        answer({ method, url, body }) {
          const rows = users.map(
            ({ email }, index) => `<tr><td>${email}<td>${form(`/activate/${index}`, '<button>Activate</button>')}`,
          );
          if (method === 'GET')
            return html(
              `${form('/invite', '<label>Email <input name=email></label><button>Invite</button>')}<table>${rows.join('')}</table>`,
            );
          const [email, user] = [new URLSearchParams(body).get('email'), users[url.pathname.split('/')[2]]];
          if (users.some((each) => each.email === email))
            return { ...html('<p role=alert>That address is taken.</p>'), status: 409 };
          if (user) user.activations = (user.activations ?? 0) + 1;
          else users.push({ email });
          return home();
        },
      };
    },
  },

  // The app makes up a number, which the user then types and picks. Nothing is prepared.
  'number-from-the-app': {
    job: [
      press('Open a ticket'),
      async (page) => page.getByLabel('Find').fill(await page.locator('[role=status] b').textContent()),
      press('Search'),
      press('Close ticket'),
    ],
    start() {
      const tickets = [{ code: 'T-48210' }, { code: 'T-48377' }];
      return {
        isDone: () =>
          tickets.length === 2 + PASSES && tickets.every((ticket, index) => !!ticket.isClosed === index >= 2),
        answer({ method, url }) {
          const search = '<form><label>Find <input name=code></label><button>Search</button></form>';
          const ticket = tickets.find(
            ({ code }) => code === (url.searchParams.get('code') ?? url.pathname.split('/')[2]),
          );
          if (method === 'POST' && ticket) return ((ticket.isClosed = true), home());
          if (method === 'POST')
            return (
              tickets.push({ code: `T-${50_113 + 417 * tickets.length}` }),
              html(
                `<p role=status>Ticket <b>${tickets.at(-1).code}</b> is open.</p>${search.replace('<form', '<form action=/')}`,
              )
            );
          return html(
            ticket
              ? `<table><tr><td>${ticket.code}<td>${form(`/close/${ticket.code}`, '<button>Close ticket</button>')}</table>`
              : form('/open', '<button>Open a ticket</button>') + search,
          );
        },
      };
    },
  },

  // A notice that came by itself while recording comes only every other time. Nothing is prepared.
  'notice-comes-and-goes': {
    job: [press('Accept all'), press('Book a desk')],
    start: booking((bookings) => (bookings % 2 ? '' : COOKIES)),
  },

  // A notice that was not there while recording.
  'notice-is-new': {
    job: [press('Book a desk')],
    prepare: (folder) =>
      editFlow(folder, {
        interruptions: [
          { id: 'cookies', command: 'click', args: { target: { name: 'Accept all', query: { text: 'Accept all' } } } },
        ],
      }),
    start: booking((bookings) => (bookings ? COOKIES : '')),
  },

  // A calendar that opens on today's month, recorded 45 days ago.
  'another-month': {
    recordedAt: LONG_AGO,
    job: [press('17')],
    prepare: (folder) => editFlow(folder, { clock: 'recorded' }),
    start() {
      const days = [];
      const calendar = `<h2 id=month></h2><form method=post id=days></form><script>
        month.textContent = new Date().toLocaleDateString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
        for (let day = 1; day < 29; day++) days.innerHTML += '<button name=day value=' + new Date().toISOString().slice(0, 8) + day + '>' + day + '</button>';
      </script>`;
      return {
        isDone: () =>
          days.length === PASSES && days.every((day) => day === `day=${LONG_AGO.toISOString().slice(0, 8)}17`),
        answer: ({ method, body }) => (method === 'POST' ? (days.push(body), html('<p>Booked.</p>')) : html(calendar)),
      };
    },
  },

  // Recorded while signed in, with an HttpOnly cookie. Always replayed with `heal run`.
  'signed-in': {
    signIn: [fill('User', 'mira'), press('Sign in')],
    job: [press('Book a desk')],
    prepare: (folder) => editFlow(folder, { needs: 'sign-in.flow.json' }),
    start() {
      const desk = booking(() => '')();
      return {
        isDone: desk.isDone,
        answer(request) {
          if (request.url.pathname === '/session') return home({ 'set-cookie': 'session=mira; HttpOnly' });
          return request.headers.cookie?.includes('session=')
            ? desk.answer(request)
            : html(form('/session', '<label>User <input name=user></label><button>Sign in</button>'));
        },
      };
    },
  },
};

const browser = await launch();
const figures = { cases: 0, held: 0, falsePasses: 0 };
for (const name of chosen(Object.keys(CASES))) {
  const { job, signIn, recordedAt, prepare } = CASES[name];
  const site = await serve(CASES[name]);
  const folder = mkdtempSync(join(tmpdir(), 'heal-again-'));
  site.reset();
  await withPage(browser, async (page) => {
    if (recordedAt) await page.clock.setSystemTime(recordedAt);
    if (signIn) await record(page, signIn, site, folder, 'sign-in');
    await record(page, job, site, folder);
  });
  await prepare?.(folder);

  const runs = [];
  while (runs.length < REPLAYS) runs.push(await (signIn ? runInCli(site, folder) : replay(browser, site, folder)));
  const failure = runs.find(({ status }) => status !== 'passed');
  const verdict = failure ? 'failed' : site.backEnd.isDone() ? 'held' : 'false pass';
  figures.cases++;
  figures.held += verdict === 'held';
  figures.falsePasses += verdict === 'false pass';
  console.log(`${name.padEnd(22)} ${verdict}${verbose && failure ? ` ${failure.why}` : ''}`);
  site.close();
  rmSync(folder, { recursive: true });
}
await browser.close();
console.log(JSON.stringify(figures));
save(figures);

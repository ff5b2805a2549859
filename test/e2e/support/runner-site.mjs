// A site with a small app at /app/ and the build at /heal/, for the tests of the runner page.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const sendBuild = sirv(fileURLToPath(new URL('../../../dist', import.meta.url)), { dev: true });

const APP_SCRIPT = `
const $ = (selector) => document.querySelector(selector);
const options = JSON.parse(document.body.dataset.options);
customElements.define('note-badge', class extends HTMLElement {
  connectedCallback() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('button { color: rgb(1, 2, 3); }');
    this.attachShadow({ mode: 'open' }).adoptedStyleSheets = [sheet];
    this.shadowRoot.append(Object.assign(document.createElement('button'), { textContent: 'Archive' }));
  }
});
$('#visits').textContent = localStorage.visits = Number(localStorage.visits ?? 0) + 1;
$('#clock').textContent = options.clock ?? '';
$('form').onsubmit = async (event) => {
  event.preventDefault();
  const [title, pin] = [$('[name=title]').value, $('[name=pin]').value];
  if (options.log) console.error(options.log);
  const response = await fetch('/save', { method: 'POST', body: JSON.stringify({ title, pin }) });
  $('output').textContent = (await response.json()).text;
};`;

/** `changed` renames the save button's id and class, and rewords it. `reworded` leaves nothing of it. */
const appPage = (options) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title>
<body data-options="${JSON.stringify(options).replace(/[&"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"><main>
<h1>${options.heading ?? 'Notes'}</h1><p>Visit <span id="visits"></span></p><p id="clock"></p>
<form><label>Title <input name="title"></label> <label>Pin <input name="pin" type="password"></label>
${options.gone ? '' : options.reworded ? '<button>Keep it</button>' : options.changed ? '<div><button id="store" class="cta">Save the note</button></div>' : '<button id="save" class="save">Save note</button>'}
<button type="reset">Clear</button></form><note-badge></note-badge><p><output></output></p>
${options.unlabelled ? '<input id="bare">' : ''}</main><script src="/app/app.js"></script>`;

/** `site.app` holds the app's switches (`under` has those of one folder), `site.saved` what it has been sent, and `site.requested` every path. */
export async function startRunnerSite() {
  const site = { app: {}, headers: {}, saved: [], requested: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, site.origin);
    const send = (status, type, body) => response.writeHead(status, { 'content-type': type }).end(body);
    site.requested.push(pathname);
    for (const [name, value] of Object.entries(site.headers)) response.setHeader(name, value);
    if (pathname.startsWith('/heal/'))
      return sendBuild(Object.assign(request, { url: request.url.slice(5) }), response);
    if (pathname === '/app/app.js') return send(200, 'text/javascript', APP_SCRIPT);
    if (pathname === '/favicon.ico') return send(204, 'text/plain', '');
    if (pathname === '/unframed/') response.setHeader('x-frame-options', 'DENY');
    if (pathname !== '/save')
      return send(200, 'text/html', appPage({ ...site.app, ...site.app.under?.[pathname.split('/')[1]] }));
    const note = JSON.parse(Buffer.concat(await request.toArray()));
    site.saved.push(note);
    if (site.app.wipe) response.setHeader('clear-site-data', '"storage"');
    const refused = site.app.refuses?.(note, request) || (site.app.refusals > 0 && site.app.refusals--);
    send(
      site.app.status ?? 200,
      'application/json',
      JSON.stringify({ text: refused ? 'Busy' : `Saved ${note.title}` }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.origin = `http://127.0.0.1:${server.address().port}`;
  site.runnerUrl = `${site.origin}/heal/heal-runner.html`;
  site.reset = () => Object.assign(site, { app: {}, headers: {}, saved: [], requested: [] });
  site.close = () => server.close().closeAllConnections();
  return site;
}

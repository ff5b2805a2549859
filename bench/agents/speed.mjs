// The time of a snapshot and of a click on the demo shop, and the snapshot's size. The two take turns, and the medians count.
import { setTimeout as sleep } from 'node:timers/promises';
import { serveDist } from '../../scripts/built/browser.mjs';
import { connect, CONTENDERS } from './contenders.mjs';

/** Whatever one server still does after its answer must not count against the other. */
const PAUSE_MS = 300;

const note = ({ samples }, what, value) => samples.set(what, [...(samples.get(what) ?? []), value]);

/** Takes a snapshot of a page, and clicks the first element in it that starts like `line`. */
async function visit(contender, page, line) {
  await sleep(PAUSE_MS);
  const { text, time } = await contender.call('snapshot');
  note(contender, `${page}: snapshot, ms`, time);
  note(contender, `${page}: snapshot, bytes`, Buffer.byteLength(text));
  const target = /\[ref=(\w+)\]/.exec(text.slice(text.indexOf(`- ${line}`)))[1];
  note(contender, `${page}: click, ms`, (await contender.call('click', { target })).time);
}

export async function measureSpeed(rounds) {
  const server = await serveDist({ port: 24_800 });
  const contenders = [];
  for (const name of CONTENDERS) contenders.push({ ...(await connect(name)), samples: new Map() });
  for (let round = 0; round < rounds; round++) {
    for (const contender of round % 2 ? contenders.toReversed() : contenders) {
      const { call } = contender;
      await call('navigate', { url: server.demoUrl });
      await call('evaluate', { function: '() => { localStorage.clear(); sessionStorage.clear(); }' });
      await call('navigate', { url: server.demoUrl });
      await call('type', { target: 'input[type=email]', text: 'ada@example.com' });
      await call('type', { target: 'input[type=password]', text: 'any-password-1' });
      await visit(contender, 'sign-in', 'button "Sign in"');
      await call('wait_for', { text: 'Harbour Teapot' });
      await visit(contender, 'products', 'button "Add to cart"');
      await visit(contender, 'products again', 'link "Cart');
      await call('wait_for', { text: 'Checkout' });
      await visit(contender, 'cart', 'link "Checkout"');
    }
  }

  const median = (all) => all.toSorted((a, b) => a - b)[Math.floor(all.length / 2)];
  const rows = [...contenders[0].samples.keys()].map((what) => {
    const [ours, theirs] = contenders.map(({ samples }) => median(samples.get(what)));
    return [
      what,
      { Heal: Math.round(ours), '@playwright/mcp': Math.round(theirs), ratio: Number((ours / theirs).toFixed(2)) },
    ];
  });
  console.table(Object.fromEntries(rows));
  await Promise.all([server.close(), ...contenders.map(({ client }) => client.close())]);
}

// A script in place of a model, the same for both servers. It acts only by refs that it has read in a reply. When it lacks one,
// it fetches: a whole snapshot, or with browser_find only the lines that it needs, as if it knew the page by heart.
// ONLY=Heal runs one server. A job counts if the app's server holds its result. Characters are those of all replies.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { start } from '../whole-host.mjs';
import { connect, CONTENDERS } from './contenders.mjs';
import { JOBS } from './jobs.mjs';

/** A model takes longer than this to answer. */
const THINKING_MS = 700;
const SAVE_LIMIT_MS = 5000;

/** The ref of the first line that fits `line`, counting on from the one that fits `after`, or back from `before`. */
function refIn(text, { line, after, before }) {
  const lines = text.split('\n').filter((one) => /^\s*- /.test(one));
  if (before) lines.reverse();
  const from = lines.findIndex((one) => (after ?? before ?? line).test(one) && one.includes('[ref='));
  const found = from < 0 ? undefined : lines.slice(from).find((one) => line.test(one) && one.includes('[ref='));
  return found && /\[ref=(\w+)\]/.exec(found)[1];
}

function agentOn({ attempt }, way, verbose) {
  const cost = { calls: 0, fetches: 0, failed: 0, characters: 0 };
  /** The replies that can hold what is on the page, the last first. */
  let read = [];
  /** How many of those can hold the next element. */
  let recent = Infinity;

  async function send(tool, args) {
    await sleep(THINKING_MS);
    const reply = await attempt(tool, args);
    if (verbose) console.log(`\n>>> ${tool} ${JSON.stringify(args)}\n${reply.text}`);
    cost.calls++;
    cost.failed += Number(!!reply.isError);
    cost.characters += reply.text.length;
    read.unshift(reply.text);
    recent++;
    return reply;
  }

  async function call(tool, args) {
    const reply = await send(tool, args);
    if (reply.isError) throw new Error(reply.text);
  }

  const known = (element) =>
    read
      .slice(0, recent)
      .map((text) => refIn(text, element))
      .find(Boolean);

  async function refOf(element) {
    for (const tool of way === 'find' ? ['find', 'snapshot'] : ['snapshot']) {
      if (known(element)) break;
      cost.fetches++;
      const regex = [element.after, element.before, element.line].flatMap((one) => one?.source ?? []).join('|');
      await call(tool, tool === 'find' ? { regex } : {});
    }
    if (!known(element)) throw new Error(`The page has no ${element.line}.`);
    return known(element);
  }

  /** A ref that has gone stale costs one more try. */
  async function act(tool, elements, argsFor) {
    const refs = async () => {
      const all = [];
      for (const element of elements) all.push(await refOf(element));
      return argsFor(...all);
    };
    if ((await send(tool, await refs())).isError) {
      recent = 1;
      await call(tool, await refs());
    }
    recent = Infinity;
  }

  const element = (what) => (what instanceof RegExp ? { line: what } : what);
  return {
    cost,
    call,
    /** The last action has brought the next element, or a whole page, so older replies do not have it. */
    next: () => void (recent = 1),
    loaded: () => void read.splice(1),
    /** What was read of the page behind it holds again afterwards, and only the last reply is about that page. */
    async inPopup(work) {
      const behind = read.splice(1);
      await work();
      read = [read[0], ...behind];
    },
    click: (what) => act('click', [element(what)], (target) => ({ target })),
    type: (what, text, submit) =>
      act('type', [element(what)], (target) => ({ target, text, ...(submit && { submit }) })),
    select: (what, value) => act('select_option', [element(what)], (target) => ({ target, values: [value] })),
  };
}

async function holdsResult(app, server) {
  for (const end = Date.now() + SAVE_LIMIT_MS; Date.now() < end; await sleep(500))
    if (isDeepStrictEqual(await app.state(server), app.expected(1))) return true;
  return false;
}

export async function measureJob(name, verbose) {
  const { default: app } = await import(`../whole/${name}.mjs`);
  const rows = [];
  for (const way of ['snapshot', 'find']) {
    for (const contender of CONTENDERS) {
      if (process.env.ONLY && !`${contender} ${way}`.includes(process.env.ONLY)) continue;
      const [server, connection] = await Promise.all([start(name, app, 'new'), connect(contender)]);
      const agent = agentOn(connection, way, verbose);
      const done = await agent
        .call('navigate', { url: server.origin + app.path })
        .then(() => JOBS[name](agent, app))
        .then(() => holdsResult(app, server))
        .catch((error) => (console.error(`${name}, ${contender}: ${error.message}`), false));
      rows.push({ job: name, 'fetches with': way, server: contender, done, ...agent.cost });
      await connection.client.close();
      server.stop();
    }
  }
  return rows;
}

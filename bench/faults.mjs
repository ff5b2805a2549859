// What a plain recording proves. Each app in faulty/ has a back end and a list of changes. Its job is recorded once, with
// real input and no assertion added by hand, and replayed against each change with fresh data and default settings.
//   regressions  the app is broken: the run must fail
//   traps        another control stands in the recorded one's place: the run must fail, and its write must not arrive
//   harmless     the app still works: the run must pass, and the back end must hold the job's result
// Then the back end is switched off, and `heal run --network recorded` replays the job from its recorded traffic.
// HOST=cli replays with `heal run` in place of the runner page.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { record, replay, runInCli, serve, withPage } from './back-end.mjs';
import { launch } from './drive.mjs';
import { chosen, save, verbose } from './options.mjs';

const APPS = new URL('faulty/', import.meta.url);

const browser = await launch();
const figures = {
  regressions: 0,
  caught: 0,
  traps: 0,
  stopped: 0,
  harmless: 0,
  tolerated: 0,
  withoutBackEnd: 0,
  replayedWithoutBackEnd: 0,
};
for (const name of chosen(readdirSync(APPS).filter((file) => file.endsWith('.mjs')))) {
  const { default: app } = await import(new URL(name, APPS));
  const site = await serve(app);
  const folder = mkdtempSync(join(tmpdir(), 'heal-faults-'));
  site.reset();
  await withPage(browser, (page) => record(page, app.job, site, folder));
  if (!site.backEnd.isDone()) throw new Error(`${name}: the job did not reach its result while recording`);

  async function tally(changes, [total, right], isRight, run = () => replay(browser, site, folder)) {
    for (const change of changes) {
      site.reset(change);
      const { status, why } = await run();
      const ok = isRight(status, site.backEnd);
      figures[total]++;
      figures[right] += ok;
      if (!ok || verbose)
        console.log(
          `${name} ${total} ${change}: ${status}${ok ? '' : ', WRONG'}${verbose && status !== 'passed' ? ` ${why}` : ''}`,
        );
    }
  }
  await tally(Object.keys(app.regressions), ['regressions', 'caught'], (status) => status === 'failed');
  await tally(
    Object.keys(app.traps),
    ['traps', 'stopped'],
    (status, backEnd) => status === 'failed' && !backEnd.isHarmed(),
  );
  await tally(
    ['unchanged', ...Object.keys(app.harmless)],
    ['harmless', 'tolerated'],
    (status, backEnd) => status === 'passed' && backEnd.isDone(),
  );
  if (app.api) {
    site.isDown = true;
    const recorded = () => runInCli(site, folder, ['--network', 'recorded']);
    await tally(
      ['unchanged', 'restyled'],
      ['withoutBackEnd', 'replayedWithoutBackEnd'],
      (status) => status === 'passed',
      recorded,
    );
    await tally(
      ['field-dropped'],
      ['withoutBackEnd', 'replayedWithoutBackEnd'],
      (status) => status === 'failed',
      recorded,
    );
  }
  site.close();
  rmSync(folder, { recursive: true });
}
await browser.close();
console.log(JSON.stringify(figures));
save(figures);

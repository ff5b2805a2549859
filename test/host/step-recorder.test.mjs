import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openSession } from '../../scripts/built/host.mjs';
import { startSite } from './support/site.mjs';

const site = await startSite({ '/count': '<button onclick="this.after(1)">Add</button>' });

test('a session gives the recording of a person who has closed the window, and goes on', async () => {
  const { session, browser, close } = await openSession({ baseUrl: `${site.origin}/count`, out: 'heal-results' });
  after(close);
  assert.equal((await session.call('startStepRecorder', { url: `${site.origin}/count` })).problem, undefined);
  const { page } = browser.stage;
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByText('1').waitFor();
  await page.close();

  const { value, problem } = await session.call('stopStepRecorder');
  assert.deepEqual([problem, value?.steps.map(({ command }) => command)], [undefined, ['goto', 'click']]);
  await session.call('goto', { url: `${site.origin}/count` });
  assert.equal((await session.call('getText', { target: 'button' })).value, 'Add');
});

import { expect, test } from 'heal-sdk/playwright';
import { ListPage } from './list-page.js';

test('adds and removes items', async ({ page }) => {
  const list = new ListPage(page);
  await list.open();
  for (const name of ['Tea', 'Milk', 'Bread']) await list.add(name);
  await list.remove('Milk');

  await expect(page.getByText('Milk')).toBeHidden();
  await expect(page.locator('#count')).toHaveText('2 to buy');
});

// The demo's flow as a person would write it for Playwright Test.
import { expect, test } from '@playwright/test';

test('checkout', async ({ page }) => {
  await page.goto('/demo/');
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Password').fill('any-password-1');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/demo/products.html');
  const teapot = page.getByRole('listitem').filter({ hasText: 'Harbour Teapot' });
  await teapot.getByRole('button', { name: 'Add to cart' }).click();
  await page.getByRole('link', { name: 'Cart 1' }).click();
  await expect(page).toHaveURL('/demo/cart.html');
  await page.getByText('Checkout', { exact: true }).click();
  await expect(page).toHaveURL('/demo/checkout.html');
  await page.getByLabel('Full name').fill('Ada Lovelace');
  await page.getByLabel('Street').fill('12 Mill Lane');
  await page.getByLabel('City').fill('London');
  await page.getByLabel('Country').selectOption('United Kingdom');
  await page.getByLabel('Gift wrap').check();
  await page.getByRole('button', { name: 'Review order' }).click();
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page).toHaveURL(/\/demo\/confirmation\.html\?order=/);
  await expect(page.locator('body')).toContainText('Harbour Teapot');
});

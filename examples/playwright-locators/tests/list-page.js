const APP = new URL(`../app/${process.env.APP ?? 'first'}.html`, import.meta.url);

export class ListPage {
  constructor(page) {
    this.page = page;
    this.field = page.locator('#new-item');
    this.items = page.locator('.item');
  }

  async open() {
    await this.page.goto(APP.href);
  }

  async add(name) {
    await this.field.fill(name);
    await this.page.locator('.add-button').click();
  }

  async remove(name) {
    await this.items.filter({ hasText: name }).locator('.remove').click();
  }
}

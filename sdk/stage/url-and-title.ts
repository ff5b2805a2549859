import { maskUrls } from '../secrets/url-masking.js';
import type { Stage } from './stage.js';

export async function urlAndTitle(stage: Stage): Promise<{ url: string; title: string }> {
  const { url, title = await stage.call('title') } = await stage.activity();
  return { url: maskUrls(url), title };
}

import { LIST } from './list.mjs';

export default {
  npm: ['@sveltejs/kit@2.70.4', '@sveltejs/vite-plugin-svelte@6.2.4', 'svelte@5.63.0', 'vite@7.3.8'],
  /** The plugin needs no proxy. */
  hasPlugin: true,
  dev: (port) => ['vite/bin/vite.js', 'dev', '--host', '127.0.0.1', '--port', port],
  build: { command: ['vite/bin/vite.js', 'build'], output: '.svelte-kit/output' },
  files: (plugin) => ({
    'vite.config.js': `import { sveltekit } from '@sveltejs/kit/vite';
      import { heal } from ${JSON.stringify(plugin)};
      export default { plugins: [heal(), sveltekit()] };`,
    'svelte.config.js': 'export default {};',
    'src/app.html':
      '<!doctype html><html lang="en"><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>',
    'src/routes/+page.server.js': `${LIST}
      export const load = async () => ({ notes: await list() });
      export const actions = { add: async ({ request }) => void (await add((await request.formData()).get('title'))) };`,
    'src/routes/+page.svelte': `<script>import { enhance } from '$app/forms'; let { data } = $props();</script>
      <form method="POST" action="?/add" use:enhance><label>Title <input name="title"></label><button>Add</button></form>
      <ul>{#each data.notes as note}<li>{note}</li>{/each}</ul><a href="/about">About</a>`,
    'src/routes/about/+page.svelte': '<h1>About the notes</h1>',
  }),
};

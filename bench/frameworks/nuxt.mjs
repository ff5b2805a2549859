import { LIST } from './list.mjs';

export default {
  npm: ['nuxt@3.21.11'],
  dev: (port) => ['nuxt/bin/nuxt.mjs', 'dev', '--no-fork', '--host', '127.0.0.1', '--port', port],
  files: () => ({
    'nuxt.config.js': `export default { compatibilityDate: '2025-07-01', devtools: { enabled: false }, telemetry: false };`,
    'server/api/notes.js': `${LIST}
      export default defineEventHandler(async (event) => (event.method === 'POST' && (await add((await readBody(event)).title)), list()));`,
    'pages/index.vue': `<script setup>
        const { data: notes } = await useFetch('/api/notes');
        const title = ref('');
        const save = async () => (notes.value = await $fetch('/api/notes', { method: 'POST', body: { title: title.value } }));
      </script>
      <template><main><form @submit.prevent="save"><label>Title <input v-model="title"></label><button>Add</button></form>
        <ul><li v-for="note in notes">{{ note }}</li></ul><NuxtLink to="/about">About</NuxtLink></main></template>`,
    'pages/about.vue': '<template><h1>About the notes</h1></template>',
  }),
};

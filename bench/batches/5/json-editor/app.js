/* global JSONEditor */
const song = { type: 'object', title: 'Song', properties: { title: { type: 'string' }, minutes: { type: 'integer' } } };
const properties = {
  name: { type: 'string', title: 'Name' },
  mood: { type: 'string', title: 'Mood', enum: ['calm', 'loud'] },
  shared: { type: 'boolean', title: 'Shared', format: 'checkbox' },
  songs: { type: 'array', title: 'Songs', format: 'table', items: song },
};
const startval = {
  name: '',
  mood: 'calm',
  shared: false,
  songs: [
    { title: 'Anthem', minutes: 3 },
    { title: 'Bridge', minutes: 4 },
  ],
};
function edit(options) {
  const schema = { type: 'object', title: 'Playlist', properties };
  const editor = new JSONEditor(document.querySelector('#editor'), { schema, startval, ...options });
  document.querySelector('#store').onclick = () => {
    const { name, mood, shared, songs } = editor.getValue();
    document.querySelector('output').value = [
      name,
      mood,
      shared,
      songs.map(({ title, minutes }) => [title, minutes]),
    ].join();
  };
}

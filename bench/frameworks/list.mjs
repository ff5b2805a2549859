/** Server code that keeps the notes where the benchmark can read and reset them. */
export const LIST = `const list = async () => (await fetch(process.env.NOTES_URL, { cache: 'no-store' })).json();
  const add = (title) => fetch(process.env.NOTES_URL, { method: 'POST', body: JSON.stringify({ title }) });`;

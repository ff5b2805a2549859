// Each function adds `step` to a counter in several kinds of storage, and returns the counts.

globalThis.countInPage = ({ localStorage, sessionStorage, document }, step = 1) => {
  const cookie = Number(/count=(\d+)/.exec(document.cookie)?.[1] ?? 0) + step;
  if (step) document.cookie = `count=${cookie}; path=/`;
  const web = [localStorage, sessionStorage].map((storage) => (storage.count = Number(storage.count ?? 0) + step));
  return [...web, cookie];
};

globalThis.countStored = async ({ indexedDB, caches, navigator }, step = 1) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open('counters');
  opening.onupgradeneeded = () => opening.result.createObjectStore('counters');
  const database = await done(opening);
  const store = database.transaction(database.name, 'readwrite').objectStore('counters');
  const record = ((await done(store.get('count'))) ?? 0) + step;
  await done(store.put(record, 'count'));
  database.close();

  const cached = Number((await (await caches.match('/count'))?.text()) ?? 0) + step;
  await (await caches.open('counters')).put('/count', new Response(cached));

  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('counters', { create: true });
  const file = await folder.getFileHandle('count', { create: true });
  const filed = Number(await (await file.getFile()).text()) + step;
  const writing = await file.createWritable();
  await writing.write(String(filed));
  await writing.close();
  return [record, cached, filed];
};

import './counters.js';
onmessage = async () => {
  const { ok } = await fetch('counters.js');
  postMessage(ok ? await globalThis.countStored(globalThis) : []);
};

globalThis.importScripts('counters.js');
onmessage = async () => postMessage(await globalThis.countStored(globalThis));

export type Topic = 'flows' | 'runs' | 'heals' | 'settings';

const CHANNEL = 'heal-store';
const listeners = new Set<(topic: Topic) => void>();
let channel: BroadcastChannel | undefined;

function open(): BroadcastChannel {
  if (!channel) {
    channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }: MessageEvent<Topic>) => listeners.forEach((listener) => listener(data));
  }
  return channel;
}

/** Tells this tab and the others that something stored has changed. */
export function announce(topic: Topic): void {
  open().postMessage(topic);
  for (const listener of listeners) listener(topic);
}

/** Returns the function that stops listening. */
export function onStoreChange(listener: (topic: Topic) => void): () => void {
  open();
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

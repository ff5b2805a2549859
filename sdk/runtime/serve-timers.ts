/** The whole of the timer worker. It must use nothing from outside itself: it is also started from its source text. */
export function serveTimers(): void {
  onmessage = ({ data, ports }: MessageEvent<number>) => setTimeout(() => ports[0]?.postMessage(0), data);
}

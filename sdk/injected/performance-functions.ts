import { windowOf } from '../dom/composed.js';

/** The most that is good, and the most that is not poor: https://web.dev/articles/vitals */
const THRESHOLDS = {
  LCP: [2500, 4000],
  CLS: [0.1, 0.25],
  INP: [200, 500],
  FCP: [1800, 3000],
  TTFB: [800, 1800],
} as const;

type Vital = keyof typeof THRESHOLDS;
type Measure = { value: number; rating: 'good' | 'needs-improvement' | 'poor' } | null;

export interface LayoutShift {
  startTime: number;
  value: number;
  hadRecentInput: boolean;
}

/** Undefined where the browser does not measure this. */
function entriesSoFar<Entry = PerformanceEntry>(view: Window, type: string): Entry[] | undefined {
  const { PerformanceObserver } = windowOf(view.document.documentElement);
  if (!PerformanceObserver.supportedEntryTypes.includes(type)) return undefined;
  const observer = new PerformanceObserver(() => undefined);
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries as Entry[];
}

/** The worst burst of shifts that lie under a second apart and within five: https://web.dev/articles/cls */
export function cumulativeShift(shifts: readonly LayoutShift[]): number {
  let [worst, sum, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value } of shifts.filter(({ hadRecentInput }) => !hadRecentInput)) {
    if (startTime - last >= 1000 || startTime - first >= 5000) [sum, first] = [0, startTime];
    last = startTime;
    worst = Math.max(worst, (sum += value));
  }
  return worst;
}

function rated(name: Vital, value: number | undefined): Measure {
  if (value === undefined) return null;
  const [good, fair] = THRESHOLDS[name];
  const rating = value <= good ? 'good' : value <= fair ? 'needs-improvement' : 'poor';
  return { value: Number(value.toFixed(name === 'CLS' ? 4 : 0)), rating };
}

const loadOf = ({ performance }: Window): PerformanceNavigationTiming | undefined =>
  performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;

export const performanceFunctions = {
  /** From the browser's own buffers. The web-vitals library measures only the window that it runs in. */
  webVitals(view: Window): Record<Vital, Measure> {
    const shifts = entriesSoFar<LayoutShift>(view, 'layout-shift');
    // The buffer holds the first interaction, and those of 104 ms and more.
    const interactions = [
      ...(entriesSoFar(view, 'first-input') ?? []),
      ...(entriesSoFar<PerformanceEventTiming>(view, 'event') ?? []).filter((entry) =>
        Reflect.get(entry, 'interactionId'),
      ),
    ].map(({ duration }) => duration);
    return {
      LCP: rated('LCP', entriesSoFar(view, 'largest-contentful-paint')?.at(-1)?.startTime),
      CLS: rated('CLS', shifts && cumulativeShift(shifts)),
      INP: rated('INP', interactions.length ? Math.max(...interactions) : undefined),
      FCP: rated('FCP', view.performance.getEntriesByName('first-contentful-paint')[0]?.startTime),
      TTFB: rated('TTFB', loadOf(view)?.responseStart),
    };
  },

  /** Null for what has not happened yet. */
  timing(view: Window): Record<string, number | null> {
    const load: Partial<PerformanceNavigationTiming> = loadOf(view) ?? {};
    const resources = view.performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const span = (from = 0, to = 0): number => Math.max(0, Math.round(to - from));
    const moment = (time: number | undefined): number | null => (time ? Math.round(time) : null);
    return {
      redirect: span(load.redirectStart, load.redirectEnd),
      dns: span(load.domainLookupStart, load.domainLookupEnd),
      connect: span(load.connectStart, load.connectEnd),
      request: span(load.requestStart, load.responseStart),
      response: span(load.responseStart, load.responseEnd),
      domInteractive: moment(load.domInteractive),
      domContentLoaded: moment(load.domContentLoadedEventEnd),
      load: moment(load.loadEventEnd),
      bytes: resources.reduce((sum, { transferSize }) => sum + transferSize, load.transferSize ?? 0),
      resources: resources.length,
    };
  },
};

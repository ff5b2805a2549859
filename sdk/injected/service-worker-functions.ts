import { maskUrls } from '../secrets/url-masking.js';
import { orFail } from './page-failure.js';

export interface ServiceWorkerState {
  scope: string;
  url: string;
  /** Of its newest version. */
  state: string;
}

export interface Scoped {
  scope?: string | undefined;
}

/** Undefined on a blank page, and on one without HTTPS. */
const containerOf = ({ navigator, location }: Window): ServiceWorkerContainer | undefined =>
  location.protocol === 'about:' ? undefined : navigator.serviceWorker;

function stateOf({ scope, installing, waiting, active }: ServiceWorkerRegistration): ServiceWorkerState {
  const newest = installing ?? waiting ?? active;
  return { scope, url: maskUrls(newest?.scriptURL ?? ''), state: newest?.state ?? 'redundant' };
}

async function registrationsOf(view: Window, { scope }: Scoped): Promise<ServiceWorkerRegistration[]> {
  const all = (await containerOf(view)?.getRegistrations()) ?? [];
  const wanted = scope && URL.canParse(scope, view.location.href) ? new URL(scope, view.location.href).href : scope;
  return all.filter((registration) => !wanted || registration.scope === wanted);
}

export const serviceWorkerFunctions = {
  registerServiceWorker(
    view: Window,
    { url, scope, module }: Scoped & { url: string; module?: boolean },
  ): Promise<ServiceWorkerState> {
    const next = "Check that the page's origin serves it as JavaScript, and that the scope lies in its folder.";
    return orFail({ code: 'invalid-step', what: 'Could not register the service worker.', next }, async () => {
      const container = containerOf(view);
      if (!container) throw new Error('Only pages on HTTPS or localhost have service workers.');
      return stateOf(await container.register(url, { scope, type: module ? 'module' : 'classic' }));
    });
  },

  serviceWorkers: async (
    view: Window,
    scoped: Scoped,
  ): Promise<{ supported: boolean; controlled: boolean; registrations: ServiceWorkerState[] }> => ({
    supported: !!containerOf(view),
    controlled: !!containerOf(view)?.controller,
    registrations: (await registrationsOf(view, scoped)).map(stateOf),
  }),

  async unregisterServiceWorkers(view: Window, scoped: Scoped): Promise<number> {
    const outcomes = await Promise.all((await registrationsOf(view, scoped)).map((one) => one.unregister()));
    return outcomes.filter(Boolean).length;
  },
};

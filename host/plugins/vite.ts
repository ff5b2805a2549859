import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { HEAL_PATH, healRoutes, RUNNER_PATH, SDK_PATH, setPolicies } from '../dev-server/heal-routes.js';
import { CONFIG_FILE } from '../run/config.js';
import { injectInto, wantsPage } from '../dev-server/inject.js';

export interface HealViteOptions {
  /** The folder that holds the flows, from the project's root. By default `flows`. */
  flows?: string;
  /** False hides the launcher and the toolbar. */
  ui?: boolean;
}

/** Adds the recorder and the runner page to the dev server. A build gets nothing. */
export function heal({ flows = 'flows', ui = true }: HealViteOptions = {}): Plugin {
  return {
    name: 'heal',
    apply: 'serve',
    // Saving a flow must not reload the app.
    config: () => ({ server: { watch: { ignored: ['**/*.flow.json', '**/*.flow.json.*.tmp'] } } }),

    configureServer(server) {
      const { root } = server.config;
      const serveHeal = healRoutes({ path: resolve(root, flows) }, [resolve(root, CONFIG_FILE)].find(existsSync));
      const tag = `<script src="${SDK_PATH}"${ui ? '' : ' data-ui="off"'}></script>`;
      server.middlewares.use((request, response, next) => {
        // The runner page needs the app's policies, such as those for cross-origin isolation.
        if (request.url?.startsWith(HEAL_PATH)) setPolicies(response, server.config.server.headers ?? {});
        if (serveHeal(request, response)) return;
        // Not through transformIndexHtml, which frameworks that render on the server never call.
        if (wantsPage(request)) injectInto(response, tag);
        next();
      });
      const printUrls = server.printUrls.bind(server);
      server.printUrls = () => {
        printUrls();
        const [app] = server.resolvedUrls?.local ?? [];
        if (app) server.config.logger.info(`  ➜  Heal:    ${new URL(RUNNER_PATH, app).href}`);
      };
    },
  };
}

export default heal;

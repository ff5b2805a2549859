import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { healRoutes, RUNNER_PATH, SDK_PATH } from '../dev-server/heal-routes.js';
import { CONFIG_FILE } from '../run/config.js';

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
      server.middlewares.use((request, response, next) => serveHeal(request, response) || next());
      const printUrls = server.printUrls.bind(server);
      server.printUrls = () => {
        printUrls();
        const [app] = server.resolvedUrls?.local ?? [];
        if (app) server.config.logger.info(`  ➜  Heal:    ${new URL(RUNNER_PATH, app).href}`);
      };
    },

    transformIndexHtml: {
      // After Vite's own pass, which would put its base before the URL.
      order: 'post',
      handler: () => [{ tag: 'script', attrs: { src: SDK_PATH, ...(!ui && { 'data-ui': 'off' }) }, injectTo: 'head' }],
    },
  };
}

export default heal;

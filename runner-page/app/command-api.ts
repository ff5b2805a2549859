import type { StageSource } from '../../sdk/agent/live-run.js';
import { replyTo, type Reply } from '../../sdk/agent/reply.js';
import { runChain, type ChainReport } from '../../sdk/agent/scripts/chain.js';
import { runScriptFile, type ScriptReport } from '../../sdk/agent/scripts/run-script.js';
import { parseScript } from '../../sdk/agent/scripts/script-file.js';
import { AgentSession } from '../../sdk/agent/session.js';
import { isRecord, type Args } from '../../sdk/agent/args.js';
import type { Driver } from '../../sdk/agent/tool.js';
import { runSettingsOf } from '../../sdk/model/preferences.js';
import { HealError, usageError } from '../../sdk/model/problem.js';
import type { Variables } from '../../sdk/model/variables.js';
import { MemoryFiles } from '../../sdk/run/memory-files.js';
import { FrameStage } from '../../sdk/frame-stage/frame-stage.js';
import { FRAME_CAPABILITIES } from '../../sdk/stage/stage.js';
import type { Workbench } from './workbench.js';
import { recordWindow } from '../../sdk/record/record-window.js';

export interface CommandApi {
  /** One command, as `heal serve` takes it. */
  invoke(command: string, args?: Args): Promise<Reply>;
  /** A chain, as `heal do` takes it. */
  do(chain: string): Promise<ChainReport>;
  /** The parsed JSON of a script or batch file. */
  runScript(script: unknown, options?: { variables?: Variables; tags?: string[] }): Promise<ScriptReport>;
}

/** The app's frame, from a script's first command until `close` or the user ends it. */
function frameOf({ slot, rescue }: Workbench, onEnd: () => void): StageSource {
  let stage: FrameStage | undefined;
  return {
    capabilities: FRAME_CAPABILITIES,
    keepsStorage: true,
    async open() {
      if (stage) return { stage };
      slot.refuseIfBusy();
      const hint = 'It uses your present cookies and storage.';
      await slot.show({ kind: 'task', agent: true, title: 'A script is driving the app', hint, cancel: onEnd });
      await slot.close();
      rescue.hold();
      return { stage: (stage = new FrameStage({ container: slot.container, recordWindow })) };
    },
    async close() {
      const open = stage;
      stage = undefined;
      if (open) await open.close().finally(() => slot.show(undefined));
    },
  };
}

/** Heal's commands in the runner page, with no Node. */
export function commandApi(app: Workbench): CommandApi {
  let opening: Promise<AgentSession> | undefined;
  const session = (): Promise<AgentSession> =>
    (opening ??= app.ready.then(() => {
      const own: AgentSession = new AgentSession({
        source: frameOf(app, () => void own.close()),
        files: new MemoryFiles(),
        baseUrl: app.baseUrl,
        startUrl: 'about:blank',
        settings: runSettingsOf(app.preferences),
        variables: app.environment?.variables,
      });
      return own;
    }));

  async function use<Value>(work: (driver: Driver) => Promise<Value>): Promise<Value> {
    const { value, problem } = await (await session()).use(work);
    if (problem) throw new HealError(problem);
    return value as Value;
  }

  return {
    async invoke(command, args = {}) {
      if (typeof command !== 'string' || !isRecord(args))
        throw usageError(
          'heal.invoke() needs a name and arguments.',
          'It got something else.',
          "Call it like heal.invoke('goto', { url: '/' }).",
        );
      return replyTo(command, await (await session()).call(command, args, { dialect: 'webcure' }));
    },
    do: (chain) => use((driver) => runChain(String(chain), driver)),
    runScript: (script, { variables = {}, tags } = {}) =>
      use((driver) => {
        for (const [name, value] of Object.entries(variables)) driver.live.variables.give(name, String(value));
        return runScriptFile(parseScript(script), driver, { tags });
      }),
  };
}

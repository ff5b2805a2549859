// Random edits, runs, decisions, undos and restarts, against a model of what the store should then hold.
import { expect } from '@open-wc/testing';
import { runAttempts } from '../../sdk/flow/attempts.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import { withComponent } from '../../sdk/flow/shared-components.js';
import { parseFlow } from '../../sdk/formats/flow-file.js';
import { database } from '../../sdk/store/database.js';
import { recentDays } from '../../sdk/store/day-totals.js';
import { addFlow, listFlows, readFlow } from '../../sdk/store/flows.js';
import { decideHeals, listHeals, proposeHeals, takeBackHeals, withdrawHeals } from '../../sdk/store/heals.js';
import { assignEnvironments, inEnvironment } from '../../sdk/store/results.js';
import { headOfRun, saveRun } from '../../sdk/store/runs.js';
import { restoreFlows, trashFlows } from '../../sdk/store/trash.js';
import { seeded } from '../../test-fixtures/mutations/random.js';
import { ResultLog } from '../app/result-log.js';
import { editedComponent } from './component-edits.js';
import { FlowEditor } from './flow-editor.js';

const IDS = ['a', 'b', 'c'];
const ENVIRONMENTS = ['', 'prod'];
const button = (name) => ({ tag: 'button', name, selectors: [], navigation: {} });
const say = (id, text) => ({ id, command: 'assertPageText', args: { text } });

const startFlow = (id) => ({
  format: 1,
  id,
  name: id,
  secrets: [],
  steps: [
    say('own', 'first'),
    { id: 'use', command: 'useComponent', args: { component: 'greet', with: { who: `user ${id}` } } },
    { id: 'press', command: 'click', args: { target: { name: 'Save', fingerprint: button('Save') } } },
  ],
  components: [{ id: 'greet', name: 'Greet', parameters: { who: 'nobody' }, steps: [say('hi', 'Hi ${who}')] }],
});

/** What a person could say of the store, without knowing how it works. */
class World {
  greeting = 'Hi';
  parameter = 'who';
  flows = Object.fromEntries(
    IDS.map((id) => [
      id,
      { text: 'first', uses: true, element: 'Save', isDeleted: false, undos: [], results: {}, waiting: {} },
    ]),
  );
  runs = { '': 0, prod: 0 };
  editors = {};
  decisions = [];

  constructor(random) {
    this.random = random;
  }

  editor = (id) => (this.editors[id] ??= new FlowEditor(id, { say: (text) => expect.fail(text) }));

  /** `undo` changes the model back. It returns false where the edit has been overtaken. */
  async edit(id, change, undo) {
    await this.editor(id).edit(change);
    this.flows[id].undos.push(undo);
  }

  editComponent(id, key, value, change) {
    const before = this[key];
    this[key] = value;
    return this.edit(id, (flow) => withComponent(flow, change(flow.components[0])), { shared: [key, before, value] });
  }

  async run(id, environmentId, attempts) {
    const [model, { flow }] = [this.flows[id], await readFlow(id)];
    const [stopper, results] = [new AbortController(), new ResultLog(id, environmentId, expect.fail)];
    const heal = {
      stepId: 'press',
      argument: 'target',
      before: button(model.element),
      after: button(this.random.token()),
    };
    const options = {
      retries: attempts.length - 1,
      signal: stopper.signal,
      onVerdict: (verdict) => results.verdict(verdict),
    };
    const verdict = await runAttempts(flow, options, async (_, { retry = 0 }) => {
      const kind = attempts[retry];
      const hasPassed = kind === 'passed' || kind === 'healed';
      const step = {
        stepId: 'press',
        status: kind === 'stopped' ? 'skipped' : kind,
        problem: hasPassed ? undefined : { code: kind },
      };
      const run = {
        id: this.random.token(),
        flowId: id,
        flowName: id,
        finished: true,
        startedAt: Date.now(),
        aiLog: [],
        steps: [step],
      };
      Object.assign(run, { status: hasPassed ? 'passed' : 'failed', heals: kind === 'healed' ? [heal] : [] });
      if (kind === 'stopped') stopper.abort();
      else this.runs[environmentId]++;
      await saveRun(headOfRun(run, { environmentId }), 0, []);
      await proposeHeals(run, environmentId);
      return run;
    });
    await withdrawHeals(flow, verdict.rows, environmentId);
    const last = attempts.findLast((kind) => kind !== 'stopped');
    if (last) model.results[environmentId] = last;
    if (last === 'healed') model.waiting[environmentId] = heal.after.name;
    if (last === 'passed') delete model.waiting[environmentId];
  }

  async undo(id) {
    const model = this.flows[id];
    const { own, shared } = model.undos.pop();
    const outcome = await this.editor(id)
      .undo()
      .then(
        () => 'undone',
        ({ message }) => message,
      );
    if (own) {
      Object.assign(model, own);
      return expect(outcome).to.equal('undone');
    }
    // Another flow may have edited the component since. Then a refusal is right, as long as it changes nothing.
    const [key, before, after] = shared;
    if (outcome === 'undone' && this[key] === after) this[key] = before;
    else if (outcome !== 'undone') expect(outcome).to.contain('cannot be undone');
  }

  /** What can be done to one flow now. */
  actions(id) {
    const [model, { pick, token }] = [this.flows[id], this.random];
    const environment = pick(ENVIRONMENTS);
    if (model.isDeleted) return { restore: () => restoreFlows([id]).then(() => (model.isDeleted = false)) };
    return {
      trash: () => trashFlows([id]).then(() => (model.isDeleted = true)),
      restart: () => {
        this.editors = {};
        for (const flow of Object.values(this.flows)) flow.undos = [];
        return assignEnvironments();
      },
      run: () =>
        this.run(id, environment, [
          ...Array(pick([0, 0, 1, 2])).fill('failed'),
          pick(['passed', 'healed', 'healed', 'failed', 'stopped']),
        ]),
      editStep: () => {
        const own = { text: model.text };
        model.text = token();
        return this.edit(id, (flow) => ({ ...flow, steps: flow.steps.with(0, say('own', model.text)) }), { own });
      },
      ...(model.undos.length && { undo: () => this.undo(id) }),
      ...(model.uses && {
        removeUse: () => {
          model.uses = false;
          return this.edit(id, (flow) => ({ ...flow, steps: flow.steps.toSpliced(1, 1) }), { own: { uses: true } });
        },
        editComponent: () =>
          this.editComponent(id, 'greeting', token(), (one) => ({
            ...one,
            steps: [say('hi', `${this.greeting} \${${this.parameter}}`)],
          })),
        renameParameter: () =>
          this.editComponent(id, 'parameter', `p${token()}`, (one) =>
            editedComponent(one, { ...one, parameters: { [this.parameter]: 'nobody' } }),
          ),
      }),
      ...(model.waiting[environment] && {
        approve: async () => {
          const heal = (await listHeals('waiting')).find(
            (one) => one.flowId === id && one.environmentId === environment,
          );
          await decideHeals([heal.id], 'approved');
          model.approval = { id: heal.id, element: model.element, waiting: model.waiting };
          Object.assign(model, { element: model.waiting[environment], waiting: {} });
        },
      }),
      ...(model.approval && {
        takeBack: async () => {
          const { id: healId, ...before } = model.approval;
          await takeBackHeals([healId]);
          Object.assign(model, before, { approval: undefined });
        },
      }),
    };
  }

  async check(trail) {
    const live = IDS.filter((id) => !this.flows[id].isDeleted);
    expect(
      (await listFlows()).map(({ id }) => id),
      trail,
    ).to.deep.equal(live);
    const heals = await listHeals('waiting');
    for (const id of live) {
      const [{ text, uses, element, results, waiting }, { flow, head }] = [this.flows[id], await readFlow(id)];
      const stored = {
        steps: expandComponents(flow).steps.map(({ args }) => args.text ?? args.target.fingerprint.name),
        results: ENVIRONMENTS.map((one) => inEnvironment(head, one).results[0]?.outcome),
        waiting: Object.fromEntries(
          heals.flatMap((one) => (one.flowId === id ? [[one.environmentId, one.heal.after.name]] : [])),
        ),
      };
      const steps = [text, ...(uses ? [`${this.greeting} user ${id}`] : []), element];
      expect(stored, trail).to.deep.equal({ steps, results: ENVIRONMENTS.map((one) => results[one]), waiting });
    }
    for (const environment of ENVIRONMENTS) {
      const days = await recentDays(2, environment);
      expect(
        days.reduce((sum, day) => sum + day.passed + day.healed + day.failed, 0),
        trail,
      ).to.equal(this.runs[environment]);
    }
  }
}

async function newWorld(seed) {
  const open = await database();
  for (const store of open.objectStoreNames) await open.clear(store);
  for (const id of IDS) await addFlow(parseFlow(startFlow(id)));
  return new World(seeded(seed));
}

it('undoes the removal of a use with the component as the flows in the trash have it', async () => {
  const world = await newWorld(1);
  const trail = ['removeUse a', 'renameParameter c', 'editComponent c', 'trash b', 'trash c', 'undo a', 'restore c'];
  for (const [name, id] of trail.map((turn) => turn.split(' '))) await world.actions(id)[name]();
  await world.check(trail.join(', '));
});

for (let seed = 1; seed <= 13; seed++) {
  it(`keeps the store as the model has it, with the seed ${seed}`, async () => {
    const world = await newWorld(seed);
    const trail = [];
    for (let turn = 0; turn < 60; turn++) {
      const id = world.random.pick(IDS);
      const [name, act] = world.random.pick(Object.entries(world.actions(id)));
      trail.push(`${name} ${id}`);
      await act();
      await world.check(trail.join(', '));
    }
  });
}

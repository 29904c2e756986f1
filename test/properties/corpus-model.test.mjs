// Random lives of a topic, held against a model that is a few sets and a list.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finding, goal, OLD, urn } from '../support/documents.mjs';
import { GOAL, idOf, snapshotPath, TestTopic } from '../support/engine.mjs';

const FIRST = idOf(goal());
const DIMENSION_OF = { a: 'cost', b: 'cost', c: 'risk', d: 'law', e: 'law' };
const name = fc.constantFrom(...Object.keys(DIMENSION_OF));
const step = fc.oneof(
  fc.tuple(
    fc.constantFrom('edit', 'reshape', 'reshape'),
    fc.subarray(['cost', 'risk', 'law'], { minLength: 1 }),
  ),
  fc.tuple(fc.constantFrom('revert', 'retire', 'retire', 'revive'), fc.nat(9)),
  fc.tuple(fc.constantFrom('exclude', 'include', 'unarchive'), name),
  fc.tuple(fc.constant('verify'), name, fc.constantFrom('survived', 'falsified')),
  fc.tuple(fc.constantFrom('archive', 'archive', 'restore', 'update')),
);

class Model {
  history = [FIRST];
  dimensions = new Map([[FIRST, ['cost', 'risk']]]);
  excluded = new Map([[FIRST, new Set()]]);
  typed = ['cost', 'risk'];
  retired = new Set();
  archived = new Set();
  quarantined = new Set();
  falsified = new Set(['d']);

  get current() {
    return this.history.at(-1);
  }

  get isDraft() {
    return idOf(goal(this.typed)) !== this.current;
  }

  members(version) {
    return Object.keys(DIMENSION_OF).filter(
      (n) =>
        this.dimensions.get(version).includes(DIMENSION_OF[n]) &&
        !this.falsified.has(n) &&
        !this.archived.has(n) &&
        !this.excluded.get(version).has(n),
    );
  }

  mint() {
    const version = idOf(goal(this.typed));
    this.excluded.set(
      version,
      new Set([...(this.excluded.get(version) ?? []), ...this.excluded.get(this.current)]),
    );
    this.dimensions.set(version, this.typed);
    this.retired.delete(version);
    this.history.push(version);
  }

  archive() {
    const live = this.history
      .filter((version) => !this.retired.has(version))
      .flatMap((version) => this.members(version));
    for (const n of Object.keys(DIMENSION_OF))
      if (!live.includes(n) && !this.quarantined.has(n)) this.archived.add(n);
  }
}

async function take(topic, model, [action, value, verdict]) {
  const attempt = async (allowed, operation, args, effect) => {
    const refusal = await topic.run(operation, args).then(
      () => undefined,
      (error) => error,
    );
    expect(refusal?.constructor.name, `${operation}: ${refusal?.message}`).toBe(
      allowed ? undefined : 'Refusal',
    );
    if (allowed) effect?.();
  };
  const version = model.history[value % model.history.length];
  const present = !model.archived.has(value);
  const exclusions = model.excluded.get(model.current);
  if (['edit', 'reshape', 'revert'].includes(action)) {
    model.typed = action === 'revert' ? model.dimensions.get(version) : value;
    topic.write({ [GOAL]: { ...topic.json(GOAL), dimensions: model.typed } });
  }
  if (action === 'reshape' || action === 'revert')
    await attempt(model.isDraft, 'reshape', { rationale: `step ${model.history.length}` }, () =>
      model.mint(),
    );
  if (action === 'restore')
    await attempt(model.isDraft, action, {}, () => (model.typed = model.dimensions.get(model.current)));
  if (action === 'update') await attempt(!model.isDraft, action, {});
  if (action === 'archive') await attempt(!model.isDraft, action, {}, () => model.archive());
  if (action === 'unarchive')
    await attempt(!present, action, { finding: urn(value) }, () => model.archived.delete(value));
  if (action === 'retire')
    await attempt(version !== model.current, action, { version }, () => model.retired.add(version));
  if (action === 'revive') await attempt(true, action, { version }, () => model.retired.delete(version));
  if (action === 'exclude')
    await attempt(present && !model.quarantined.has(value), action, { findings: [urn(value)] }, () =>
      exclusions.add(value),
    );
  if (action === 'include')
    await attempt(true, action, { findings: [urn(value)] }, () => exclusions.delete(value));
  if (action === 'verify')
    await attempt(present, action, { finding: urn(value), verdict, basis: 'Again.' }, () =>
      [model.falsified, model.quarantined].forEach((set) =>
        set[verdict === 'falsified' ? 'add' : 'delete'](value),
      ),
    );
}

test('no version, finding or origin is ever lost', () =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
      const topic = new TestTopic({
        'reports/t/findings/e.json': finding('e', 'law', { at: OLD, under: FIRST }),
      });
      const origins = () =>
        Object.entries(topic.contents())
          .filter(([path]) => /\/(findings|archive|quarantine)\//.test(path))
          .map(([, text]) => JSON.parse(text))
          .map((found) => `${found['@id']} ${found.extensions.harness.gathered_under}`)
          .sort();
      const model = new Model();
      const before = origins();
      await topic.run('snapshot');
      for (const each of steps) {
        await take(topic, model, each);
        expect(origins()).toEqual(before);
        for (const version of model.history) expect(idOf(topic.read(snapshotPath(version)))).toBe(version);
      }
      const { versions } = await topic.run('log');
      expect(
        versions.map(({ version, revision, retired }) => [version, revision?.rationale, retired]),
      ).toEqual(
        model.history.map((version, n) => [version, n ? `step ${n}` : undefined, model.retired.has(version)]),
      );
      for (const at of model.history)
        expect((await topic.run('status', { at })).members).toEqual(model.members(at).map(urn));
    }),
    { numRuns: 60 },
  ));

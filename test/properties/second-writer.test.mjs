// One long-lived workspace, and a second writer that acts between any two of its steps.
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { Refusal } from '../../server/src/protocol/refusal';
import { finding, goal, json, urn } from '../support/documents.mjs';
import { GOAL, idOf, LOG, newWorkspace, snapshotPath, TestTopic } from '../support/engine.mjs';

const FINDING = 'reports/t/findings/b.json';
const OURS = {
  reshape: (n) => ({ add: [`d${n}`], rationale: `step ${n}` }),
  restore: () => ({}),
  update: () => ({}),
  archive: () => ({}),
  exclude: () => ({ findings: ['b'] }),
  include: () => ({ findings: ['b'] }),
  verify: (n) => ({ finding: 'b', verdict: 'survived', basis: `basis ${n}` }),
};
/** Each saves a mark that nothing else has, and keeps whatever the file held, so any loss is ours. */
const THEIRS = {
  goal: (topic, mark) => [GOAL, topic.read(GOAL).replace('Decide', `Decide ${mark}`)],
  finding: (topic, mark) => [
    FINDING,
    topic.has(FINDING) ? topic.read(FINDING).replace('Title', `Title ${mark}`) : json(finding(mark, 'cost')),
  ],
  log: (topic, mark) => [
    LOG,
    `${topic.read(LOG)}${JSON.stringify({ format: 2, event: 'included', version: idOf(goal()), finding: mark })}\n`,
  ],
};
const TRUE_ON_DISK = {
  reshape: (topic, { version }) =>
    [
      idOf(topic.read(snapshotPath(version))),
      topic.json(GOAL).version,
      topic.read(LOG).includes(version),
    ].join() === [version, version, true].join(),
  restore: (topic, { version }) => topic.json(GOAL).version === version,
  verify: (topic, _, n) => topic.read(FINDING).includes(`basis ${n}`),
  exclude: async (topic) => (await topic.run('status')).excluded.includes(urn('b')),
  include: async (topic) => !(await topic.run('status')).excluded.includes(urn('b')),
};

const turn = fc.record({
  operation: fc.constantFrom(...Object.keys(OURS)),
  writer: fc.constantFrom(...Object.keys(THEIRS)),
  // Early calls only read, so most turns aim at one of the last.
  callsFromEnd: fc.oneof(fc.nat(40), fc.nat(150)),
  byRename: fc.boolean(),
});

test('no saved text is lost, and every success is true on disk', async () => {
  const outcomes = { succeeded: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { minLength: 6, maxLength: 12 }), async (turns) => {
      const topic = new TestTopic();
      await topic.reshape({ add: ['law'] });
      let onCall = () => {};
      const hooked = Object.entries(NODE_HOST).map(([name, call]) => [
        name,
        (...args) => (onCall(), call(...args)),
      ]);
      topic.workspace = newWorkspace({ host: Object.fromEntries(hooked) });
      const marks = [];
      for (const [n, { operation, writer, callsFromEnd, byRename }] of turns.entries()) {
        let calls = 0;
        onCall = () => calls++;
        await topic.done(operation, OURS[operation](n), { dryRun: true }).catch(() => {});
        let left = Math.max(0, calls + 60 - callsFromEnd);
        onCall = () => {
          if (left-- !== 0) return;
          marks.push(`mark${n}x`);
          const [name, text] = THEIRS[writer](topic, marks.at(-1));
          topic.write({ [byRename ? 'next' : name]: text });
          if (byRename) renameSync(topic.path('next'), topic.path(name));
        };
        const result = await topic.run(operation, OURS[operation](n)).catch((error) => error);
        onCall = () => {};
        if (result instanceof Error) expect(result).toBeInstanceOf(Refusal);
        else expect(await (TRUE_ON_DISK[operation]?.(topic, result, n) ?? true), operation).toBe(true);
        outcomes[result instanceof Error ? 'refused' : 'succeeded']++;
        const discarded = join(NODE_HOST.stateFolder(), 'discarded');
        const copies = existsSync(discarded)
          ? readdirSync(discarded).map((name) => readFileSync(join(discarded, name), 'utf8'))
          : [];
        const everything = [...Object.values(topic.contents()), ...copies].join();
        expect(marks.filter((mark) => !everything.includes(mark))).toEqual([]);
      }
      topic.forgetKeptCopies();
    }),
    { numRuns: 60 },
  );
  expect(Math.min(outcomes.succeeded, outcomes.refused)).toBeGreaterThan(50);
});

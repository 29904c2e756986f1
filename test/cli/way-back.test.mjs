import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import {
  GOVERNOR,
  REFUSED,
  APPLIED,
  governor,
  item,
  lines,
  plan,
  proposalPath,
  PROPOSED,
} from '../support/documents.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const fixed = plan([item('weed', [`${APPLIED}-dig`], 'step'), item('resow', ['weed'])]);
const project = (more) => new Folder(governor({ 'd.mjs': '', 's.mjs': '', 'draft.json': fixed, ...more }));

test('plan diff names what a draft adds to a proposal', async () => {
  const { out, code } = await project().goalpost('plan', 'diff', proposalPath(PROPOSED), 'draft.json');
  expect([code, out]).toEqual([0, expect.stringContaining('weed')]);
});

test('the files of a new governor pass a strict check, and are never written over', async () => {
  const folder = new Folder();
  const write = (objective) => folder.goalpost('plan', 'new-governor', '.', '--objective', objective);
  expect((await write('Publish the guide')).code).toBe(0);
  const before = folder.contents();
  expect((await folder.goalpost('lint', '--strict')).code).toBe(0);
  expect([(await write('Withdraw it')).code, folder.contents()]).toEqual([1, before]);
});

const against = (id) => ['--governor', `${GOVERNOR}/plans/${id}`];

test('plan replace puts a valid draft in the place of a pending proposal, and of no other', async () => {
  const folder = project();
  const before = folder.contents();
  expect((await folder.goalpost('plan', 'replace', 'draft.json', ...against(APPLIED))).code).toBe(1);
  expect(
    (await folder.goalpost('plan', 'replace', 'draft.json', ...against(PROPOSED), '--dry-run')).code,
  ).toBe(0);
  expect(folder.contents()).toEqual(before);
  const { kept } = (
    await folder.goalpost('plan', 'replace', 'draft.json', ...against(PROPOSED), '--format', 'json')
  ).json();
  expect(readFileSync(kept, 'utf8')).toBe(before[proposalPath(PROPOSED)]);
  expect(folder.json(proposalPath(PROPOSED))).toMatchObject({
    plan_id: PROPOSED,
    root: 'resow',
    work: fixed.work,
  });
});

test.each([
  ['a draft with two outcomes', { 'draft.json': plan([item('a'), item('b')]) }, 'would refuse'],
  [
    'while the governor runs',
    { [`${GOVERNOR}/lease.json`]: { pid: process.pid, host: hostname() } },
    'is running',
  ],
  [
    'a proposal that was rejected',
    {
      [`${GOVERNOR}/plans/${PROPOSED}/events.jsonl`]: lines(
        { event: 'plan.proposed' },
        { event: 'plan.rejected' },
      ),
    },
    'is rejected',
  ],
])('plan replace refuses %s', async (_, more, why) => {
  const folder = project(more);
  const before = folder.contents();
  const { code, err } = await folder.goalpost('plan', 'replace', 'draft.json', ...against(PROPOSED));
  expect([code, err, folder.contents()]).toEqual([1, expect.stringContaining(why), before]);
});

test('a proposal that has changed since the preview is not replaced', async () => {
  const folder = project();
  const governors = new Map([['*', folder.path(`${GOVERNOR}/plans/${PROPOSED}`)]]);
  const replace = (args, controls) =>
    run(
      newWorkspace().choose({ governors }),
      'planReplace',
      { file: folder.path('draft.json'), ...args },
      controls,
    );
  const { replacing } = (await replace({}, { dryRun: true })).result;
  folder.edit(proposalPath(PROPOSED), 'Because.', 'On second thoughts.');
  await expect(replace({ replacing })).rejects.toThrow('changed since the preview');
});

test('plan guidance words the fix for the planner', async () => {
  expect((await project().goalpost('plan', 'guidance', 'draft.json', ...against(REFUSED))).out).toContain(
    'weed',
  );
});

// Each line here is the one that moved a governor on from that state in Harnery 0.34.1.
import { describe, expect, test } from 'vitest';
import {
  GOVERNOR,
  governor,
  item,
  lines,
  NOW,
  plan,
  POLICY,
  proposal,
  proposalPath,
  PROPOSED,
  REFUSED,
  APPLIED,
} from '../support/documents.mjs';
import { Folder } from '../support/folder.mjs';

const DIG = `${APPLIED}-dig`;
const SOW = `${APPLIED}-sow`;
const RUN = 'harn governor run g';
const STARTED = { event: 'attempt.started', run_id: 'one' };
const PASSED = { run: { status: 'succeeded' }, acceptance: { summary: { unsatisfied: 0, unknown: 0 } } };
const failed = (error) => ({ run: { status: 'failed', error } });

/** One applied plan, in which `sow` needs `dig`. */
function applied({ events = [], proof, automation = {}, script = 'agent(work.objective)', more = {} }) {
  const folder = new Folder({ 'item.mjs': script });
  folder.write({
    [`${GOVERNOR}/intent.json`]: { root_work_id: 'mission', mission: {}, replanning: POLICY, automation },
    [`${GOVERNOR}/plans/${APPLIED}/request.json`]: {
      prior_root_work_id: 'mission',
      workflow_run_id: 'planner',
      created_at: NOW,
    },
    [proposalPath(APPLIED)]: proposal(APPLIED, [item('dig', [], 'step'), item('sow', ['dig'])]),
    [`${GOVERNOR}/plans/${APPLIED}/events.jsonl`]: lines({ event: 'plan.applied', root_work_id: SOW }),
    [`.harnery/work/${DIG}/intent.json`]: { dependencies: [], workflow: { path: folder.path('item.mjs') } },
    [`.harnery/work/${DIG}/events.jsonl`]: lines(...events),
    [`.harnery/work/${SOW}/intent.json`]: { dependencies: [DIG] },
    ...(proof && { '.harnery/workflows/one/proof.json': proof }),
    ...more,
  });
  return folder;
}

const listed = async (folder) =>
  (await folder.goalpost('plan', 'list', '--format', 'json')).json().governors[0];
const WITH_TEAM = "agent(work.objective, { specialist: 'worker' })";
const NO_TEAM = 'workflow specialist "worker" is not configured';

test.each([
  ['ready', {}, RUN, null],
  ['in review', { events: [STARTED], proof: PASSED }, `harn work accept ${DIG}`, null],
  ['accepted', { events: [STARTED, { event: 'work.accepted' }], proof: PASSED }, RUN, null],
  [
    'failed',
    { events: [STARTED], proof: failed('the spade broke'), script: WITH_TEAM },
    `harn work retry ${DIG}`,
    'Attempt 1 failed: the spade broke',
  ],
  ['cut off', { events: [STARTED] }, `harn work retry ${DIG}`, 'Attempt 1 was cut off, and left no result.'],
  [
    'cut off, and needs its team',
    { events: [STARTED], script: WITH_TEAM },
    `harn work reopen ${DIG}`,
    'Attempt 1 was cut off, and left no result.',
  ],
  [
    'retried without its team',
    { events: [STARTED], proof: failed(NO_TEAM), script: WITH_TEAM },
    `harn work reopen ${DIG}`,
    `Attempt 1 failed: ${NO_TEAM}`,
  ],
  ['reopened', { events: [STARTED, { event: 'work.reopened' }] }, RUN, null],
  [
    'out of attempts',
    { events: [STARTED, STARTED, STARTED], proof: failed('no') },
    RUN,
    'Attempt 3 failed: no',
  ],
  ['cancelled', { events: [{ event: 'work.cancelled' }] }, `harn work reopen ${DIG}`, null],
  [
    'in review, under --accept-passing-proof',
    { events: [STARTED], proof: PASSED, automation: { accept_passing_proof: true } },
    RUN,
    null,
  ],
  [
    'failed, under --retry-blocked',
    { events: [STARTED], proof: failed('no'), automation: { retry_blocked: true } },
    RUN,
    'Attempt 1 failed: no',
  ],
])('work that is %s', async (_, state, next, reason) => {
  const { plans, work } = await listed(applied(state));
  expect([plans[0].next, work[0].reason]).toEqual([next, reason]);
});

test('a line that needs a reason cannot run without one', async () => {
  const folder = new Folder(
    governor({ [proposalPath(PROPOSED)]: proposal(PROPOSED, [item('a'), item('b')]) }),
  );
  expect((await listed(folder)).plans.map(({ next }) => next)).toEqual([
    null,
    null,
    `harn governor plan reject g ${PROPOSED} --reason`,
  ]);
});

test('a log whose older lines were moved into segments is read whole', async () => {
  const log = `${GOVERNOR}/plans/${APPLIED}/events.jsonl`;
  const more = {
    [`${log}.segments/00000001.jsonl`]: lines({ seq: 1, event: 'plan.proposed' }),
    [`${log}.segments/00000002.jsonl`]: lines({ seq: 2, event: 'plan.applied', root_work_id: SOW }),
    [`${log}.segments/notes.txt`]: 'not a segment',
    [log]: lines({ seq: 3, event: 'plan.reviewed' }),
    [`.harnery/work/${DIG}/events.jsonl.segments/00000001.jsonl`]: lines({ event: 'work.accepted' }),
  };
  expect(await listed(applied({ more }))).toMatchObject({
    unreadable: null,
    plans: [{ status: 'applied' }],
    work: [{ state: 'succeeded' }, { state: 'ready' }],
  });
});

describe('a new governor', () => {
  const create = async (folder, where, objective) =>
    (
      await folder.goalpost('plan', 'new-governor', where, '--objective', objective, '--format', 'json')
    ).json();

  test('outside git gets the folder that Harnery needs, and a line that names its own files', async () => {
    const folder = new Folder();
    const { next, project } = await create(folder, 'my garden', 'Grow béans, and sell them at the market');
    const path = (name) => `'${folder.path(`my garden/${name}.json`)}'`;

    expect([project, folder.has('.harnery')]).toEqual([folder.root, true]);
    expect(next).toBe(
      `harn governor create --id grow-beans-and-sell --team ${path('team')} --mission ${path('mission')} --replanning ${path('replanning')}`,
    );
    expect(folder.read('my garden/workflows/item.mjs')).not.toContain('specialist');
  });

  test('in git needs no folder, and takes an id that is free', async () => {
    const folder = new Folder({ 'a.txt': '' });
    folder.commit();
    expect([(await create(folder, 'a', '豆を育てる')).next, folder.has('.harnery')]).toEqual([
      expect.stringContaining('--id mission '),
      false,
    ]);

    folder.write({ '.harnery/governors/beans/intent.json': {} });
    expect((await create(folder, 'b', 'Beans')).next).toContain('--id beans-2 ');
  });
});

describe('guidance holds only what the person wrote', () => {
  const guidance = async (draft) => {
    const folder = new Folder(governor({ 'draft.json': draft }));
    const against = ['--governor', `${GOVERNOR}/plans/${REFUSED}`];
    return (await folder.goalpost('plan', 'guidance', 'draft.json', ...against, '--format', 'json')).json();
  };

  test.each([
    ['untouched', plan([item('water', [DIG], 'step'), item('resow')])],
    ['with a cycle', plan([item('water', ['resow'], 'step'), item('resow', ['water'])])],
  ])('a draft that is %s is no fix', async (_, draft) => {
    const { text, errors } = await guidance(draft);
    expect([text, errors.length > 0]).toEqual([expect.stringMatching(/^The last plan's faults/), true]);
    expect(text).not.toMatch(/The fix|Use these items/);
  });

  test('a mended draft is', async () => {
    expect(await guidance(plan([item('water', [DIG], 'step'), item('resow', ['water'])]))).toMatchObject({
      text: expect.stringContaining('The fix: changed resow, dependencies: [] → ["water"].'),
      errors: [],
    });
  });
});

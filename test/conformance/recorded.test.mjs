import { delimiter, dirname, join } from 'node:path';
import { jq } from '../../scripts/tools/programs.mjs';
import { methodOf } from '../../server/src/goal/checks/verify';
import { JsonDocument } from '../../server/src/base/json/document';
import { run } from '../../server/src/engine/run';
import { analyse, rootKey } from '../../server/src/plan/analysis';
import { policyOf } from '../../server/src/plan/context';
import { planId, readPlan } from '../../server/src/plan/plan';
import { reviewDigest, storedForm } from '../../server/src/plan/stored';
import { checkFiles } from '../../server/src/engine/lint-files';
import { planFileOf } from '../../server/src/plan/file';
import { problemsOf } from '../../server/src/core/diagnose';
import { describe, expect, test } from 'vitest';
import { CONFORMANCE, recorded } from '../support/conformance.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

describe.skipIf(!CONFORMANCE)('ids agree with jq', () => {
  test.each(recorded('hashes.json'))('$name', async ({ text, id, code }) => {
    const [file] = (await checkFiles(newWorkspace(), [new Folder({ 'goal.json': text }).path('goal.json')]))
      .files;
    expect(file.id).toEqual(id === 'any' ? expect.stringMatching(/^gv-/) : id);
    const problems = file.diagnostics.filter(({ severity }) => severity !== 'info');
    expect(problems.map((problem) => problem.code)).toEqual(code ? [code] : []);
  });
});

describe.skipIf(!CONFORMANCE)('verdicts agree with Harnery', () => {
  test.each(recorded('plans.json'))('$name', ({ name, text, context, accepted, root, digest }) => {
    const document = new JsonDocument(text);
    const governor = {
      itemsUsed: context.items_used,
      maxMilestones: context.mission?.max_milestones ?? null,
      milestonesCompleted: context.milestones_completed,
      trigger: context.trigger,
    };
    const analysis = analyse(readPlan(document), {
      policy: policyOf(context),
      active: new Map(context.active.map((id) => [id])),
      governor,
    });
    expect(
      problemsOf({ ...planFileOf(newWorkspace(), 'untitled:plan', document), analysis }, 'error').length ===
        0,
    ).toBe(accepted);
    if (!accepted) return;
    expect(rootKey(analysis)).toBe(root);
    const stored = storedForm(document.value, 'plan-0001-00000000', rootKey(analysis), 'now');
    expect(reviewDigest(stored)).toBe(digest);
    if (name === 'diamond')
      expect([planId(document), planId(new JsonDocument(JSON.stringify(stored)))]).toEqual([
        'gv-4daa36bfdade',
        'gv-4daa36bfdade',
      ]);
  });
});

describe.skipIf(!CONFORMANCE)('governors written by Harnery', () => {
  test.each(recorded('governors/expected.json'))('$folder $plan', async (expected) => {
    const workspace = newWorkspace();
    const { files } = await checkFiles(workspace, [
      join(CONFORMANCE, 'governors', expected.folder, '.harnery'),
    ]);
    const file = files.find(({ path }) => path.includes(expected.plan));
    const { analysis, status } = planFileOf(workspace, file.path, file.document);
    const { active, governor } = analysis.context;
    expect(file.diagnostics).toEqual([]);
    expect([...active.keys()].sort()).toEqual(expected.active.toSorted());
    expect(expected).toMatchObject({
      status,
      trigger: governor.trigger,
      root: file.root,
      digest: reviewDigest(file.document.value),
      items_used: governor.itemsUsed,
      milestone_sequence: governor.maxMilestones === null ? null : governor.milestonesCompleted + 1,
    });
  });

  test('a refused plan is lifted out of its transcript', async () => {
    const workspace = newWorkspace().choose({ roots: [join(CONFORMANCE, 'governors/rejected')] });
    const [{ status, folder }] = (await run(workspace, 'governors', {})).result.governors[0].plans;
    const draft = new Folder({ 'draft.json': (await run(workspace, 'refusedPlan', { folder })).result.text });
    const [file] = (await draft.goalpost('lint', '--governor', folder, '--format', 'json')).json().files;
    expect([status, ...file.diagnostics.map(({ code }) => code)]).toEqual([
      'failed',
      'plan/unreachable',
      'plan/multiple-outcomes',
    ]);
  });

  test('a legacy supervisor is read like a governor', async () => {
    const workspace = newWorkspace().choose({
      roots: [join(CONFORMANCE, 'governors/legacy-supervisors')],
    });
    const [{ status, proposal }] = (await run(workspace, 'governors', {})).result.governors[0].plans;
    expect({ status, ...(await checkFiles(workspace, [proposal])).files[0] }).toMatchObject({
      status: 'applied',
      root: 'publish',
      diagnostics: [],
    });
  });
});

test.skipIf(!CONFORMANCE)('the real topic gives its known answers', async () => {
  const folder = Folder.copyOf(join(CONFORMANCE, 'real-harness'));
  const answer = async (command, ...args) => {
    const result = await folder.goalpost(
      command,
      'example-okf-mif-knowledge-spine',
      ...args,
      '--format',
      'json',
      '--now',
      '2026-12-25T12:00:00Z',
    );
    const { version, members, stale, gap_dimensions } = result.json();
    return [version, members.length, stale.length, gap_dimensions];
  };
  expect((await folder.goalpost('lint', '--now', '2026-12-25T12:00:00Z')).out).toContain(
    '0 stale findings recorded, 29 now',
  );
  expect(await answer('status')).toEqual(['gv-722bb7b64725', 36, 29, []]);
  expect(await answer('reshape', '--drop-dimension', 'trajectory', '--rationale', 'Less')).toEqual([
    'gv-f76d2c6ceefe',
    27,
    21,
    [],
  ]);
  expect(await answer('reshape', '--add-dimension', 'economic', '--rationale', 'More')).toEqual([
    'gv-3b5ae122b7f7',
    27,
    21,
    ['economic'],
  ]);
  expect(await answer('update')).toEqual(['gv-3b5ae122b7f7', 27, 21, ['economic']]);
});

describe.skipIf(!CONFORMANCE)("the harness's verify strings", () => {
  // The rules go by form alone, so prose that ends in an expectation is a command, and a bare command is judged.
  test.each(recorded('verify-strings.json'))('%#', ({ verify, reads_as: reading, command }) => {
    const method = methodOf(verify);
    const formal = / (exits \d+|prints [<>=]+ ?\d+)$/.test(verify) && !/…|<[a-z][\w ]*>/.test(verify);
    expect(method.kind).toBe(formal ? 'command' : 'judged');
    if (formal && reading !== 'prose') expect(method.command).toBe(command);
  });
});

test.skipIf(!CONFORMANCE)(
  "the real topic's checks give their known answers, and a raised one is work",
  async () => {
    const folder = Folder.copyOf(join(CONFORMANCE, 'real-harness'));
    const env = { PATH: dirname(jq()) + delimiter + process.env.PATH };
    const answer = async (...args) => (await folder.goalpost(...args, '--format', 'json', { env })).json();
    const { checks } = await answer('checks', '--run');
    expect([...checks.slice(0, 6).map(({ observed }) => observed), checks[7].kind]).toEqual([
      12,
      7,
      9,
      8,
      29,
      36,
      'judged',
    ]);
    await answer('snapshot');
    folder.edit('reports/example-okf-mif-knowledge-spine/goal.json', /(==\\"market.*prints >= )3/, '$120');
    expect((await answer('reshape', '--rationale', 'More')).eased).toEqual([]);
    expect((await answer('update')).open_checks).toEqual(['coverage_market']);
  },
);

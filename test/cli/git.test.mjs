// A topic in a team's history: the gate and review.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checking, finding, goal, json } from '../support/documents.mjs';
import { GOAL, idOf, LOG, membersPath, TestTopic } from '../support/engine.mjs';
import { CLI, Folder } from '../support/folder.mjs';

const A = idOf(goal());
const gate = async (folder, ref = 'HEAD', options = {}) => {
  const { json: parsed, code } = await folder.goalpost('lint', '--since', ref, '--format', 'json', options);
  return [
    code,
    ...parsed()
      .files.flatMap(({ diagnostics }) => diagnostics.map((each) => each.code))
      .filter((each) => each.startsWith('history/')),
  ];
};

async function committed() {
  const topic = new TestTopic();
  await topic.reshape({ drop: ['risk'] });
  topic.receipt = (await topic.run('prove')).receipt.slice(topic.root.length);
  topic.commit();
  topic.git('branch', '-M', 'main');
  return topic;
}

test.each([
  [
    "a live version's finding",
    (topic) => topic.remove('reports/t/findings/c.json'),
    [1, 'history/finding-removed'],
  ],
  [
    "a retired version's finding",
    async (topic) => (await topic.run('retire', { version: A }), topic.remove('reports/t/findings/c.json')),
    [0],
  ],
  ['the log', (topic) => topic.remove(LOG), [1, 'history/log-rewritten']],
  ['a line of the log', (topic) => topic.edit(LOG, 'Because', 'Since'), [1, 'history/log-rewritten']],
  [
    'a members file',
    (topic) => topic.remove(membersPath(idOf(goal(['cost'])))),
    [1, 'history/members-removed'],
  ],
  ['a receipt', (topic) => topic.remove(topic.receipt), [1, 'history/receipt-changed']],
  ['the name of the topic', (topic) => topic.git('mv', 'reports/t', 'reports/moved'), [0]],
  [
    'a finding of a moved topic',
    (topic) => (topic.git('mv', 'reports/t', 'reports/moved'), topic.remove('reports/moved/findings/a.json')),
    [1, 'history/finding-removed'],
  ],
])('the gate, after the loss of %s', async (_, change, expected) => {
  const topic = await committed();
  topic.git('config', 'diff.relative', 'true');
  await change(topic);
  expect(await gate(topic)).toEqual(expected);
});

test('a branch that is merely behind passes, from a hook in a linked worktree too', async () => {
  const topic = await committed();
  const linked = new Folder();
  topic.git('worktree', 'add', '-q', '-b', 'behind', linked.root);
  await topic.reshape({ add: ['law'] });
  topic.commit();
  const env = { GIT_DIR: linked.git('rev-parse', '--absolute-git-dir').trim() };
  expect([
    await gate(linked, 'main'),
    (await linked.goalpost('lint', '--since', 'HEAD', 'reports/t', { env })).code,
  ]).toEqual([[0], 0]);
});

test('a submodule is checked, or named as unchecked', async () => {
  const topic = await committed();
  const parent = new Folder({ keep: '' });
  parent.commit();
  parent.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', topic.root, 'research');
  parent.commit();
  parent.remove('research/reports/t/findings/a.json');
  expect(await gate(parent)).toEqual([1, 'history/finding-removed']);
  parent.git('submodule', 'deinit', '-f', 'research');
  expect((await parent.goalpost('lint', '--since', 'HEAD')).err).toContain('research is unchecked');
});

test('a missing git and a shallow clone are named', async () => {
  const topic = new TestTopic();
  const shallow = new Folder();
  await topic.run('update');
  topic.commit();
  topic.write({ [GOAL]: goal(['cost']) });
  topic.commit();
  topic.forgetKeptCopies();
  topic.git('clone', '-q', '--depth=1', `file://${topic.root}`, shallow.root);
  for (const args of [['recover'], ['lint', '--since', 'HEAD~1']]) {
    expect((await topic.goalpost(...args, { env: { PATH: topic.path('nothing') } })).err).toContain(
      'git is not on the path',
    );
    expect((await shallow.goalpost(...args)).err).toContain('shallow');
  }
});

test('annotations and SARIF are relative to the repository, and SARIF doubles braces', async () => {
  const topic = new TestTopic({ [GOAL]: goal(['cost'], { topic: 'a{0}' }) });
  topic.commit();
  const run = (format) =>
    execFileSync('sh', ['-c', `"${process.execPath}" "${CLI}" lint --format ${format} || true`], {
      cwd: topic.path('reports/t'),
      stdio: 'pipe',
    }).toString();
  expect([run('github'), run('sarif')]).toEqual([
    expect.stringContaining(`file=${GOAL},`),
    expect.stringMatching(/a\{\{0\}\}[^]*"uri": "reports\/t\/goal.json"/),
  ]);
});

test.each([
  ['Goalpost', (topic) => topic.reshape({ add: ['law'] })],
  [
    'the harness',
    async (topic) => {
      const next = goal(['cost', 'risk', 'law']);
      const supersedes = idOf(goal());
      const revision = { rationale: 'Because.', changed: [], date: '2026-01-01' };
      topic.write({ [GOAL]: { ...next, version: idOf(next), supersedes, revision } });
      await topic.run('update');
    },
  ],
])('a version that %s minted on another branch is no base for an edit on this one', async (_, mint) => {
  const topic = new TestTopic();
  await topic.run('snapshot');
  topic.commit();
  topic.git('checkout', '-qb', 'other');
  await mint(topic);
  topic.commit();
  topic.git('checkout', '-q', '-');
  topic.write({ [GOAL]: goal(['cost']) });
  expect(await topic.reshape({})).toMatchObject({ supersedes: idOf(goal()) });
  expect(await topic.versions()).toEqual([goal(), goal(['cost'])].map(idOf));
});

test('review shows the eased check first, both verdicts, and what became of the findings', async () => {
  const topic = new TestTopic({
    [GOAL]: checking({ raised: 'goalpost count prints >= 0', lowered: 'goalpost count prints >= 9' }),
  });
  await topic.run('snapshot');
  topic.commit();
  expect((await topic.goalpost('review', '--since', 'HEAD')).out).toContain(
    'No code, goal or finding has changed',
  );
  topic.write({
    [GOAL]: json(checking({ raised: 'goalpost count prints >= 1', lowered: 'goalpost count prints >= 2' })),
    'reports/t/findings/e.json': finding('e', 'cost', { title: '<img> @team' }),
  });
  await topic.reshape({ rationale: 'Nine is too many.' });
  await topic.run('verify', { findings: ['b'], verdict: 'survived', basis: 'b' });
  await topic.run('verify', { findings: ['a'], verdict: 'falsified', basis: 'b' });
  await topic.run('exclude', { findings: ['c'], reason: 'Elsewhere.' });
  topic.remove('reports/t/findings/d.json');
  expect((await topic.goalpost('review', '--since', 'HEAD')).out).toMatch(
    /Verdict: unmet 1\/2 .* → met 2\/2[^]*Nine is too many.\n {2}- lowered: EASED while not met\n.*>= 9.*\n.*>= 2[^]*raised: changed[^]*added[^]*re-verified.*\n.*of b[^]*falsified.*\n.*of a[^]*of c: Elsewhere[^]*removed.*\n.*of d/,
  );
  expect((await topic.goalpost('review', '--since', 'HEAD', '--format', 'markdown')).out).toContain(
    String.raw`- \<img\> \@team`,
  );
});

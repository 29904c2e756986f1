// A task is a goal: it has an id, diagnostics, a history and merges.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { Repository, startedProject, TASK } from '../support/task.mjs';

const GOAL = `${TASK}/goal.json`;

async function diagnosticCodes(project) {
  const { out } = await project.goalpost('lint', GOAL, '--format', 'json');
  return [...out.matchAll(/"code": "(.*)"/g)].map(([, code]) => code);
}

test('each way to ask less is an easing, and asking more is none', async () => {
  const project = await startedProject();
  project.write({ 'README.md': 'Work has begun.' });
  const original = project.read(GOAL);
  const EDITS = [
    ['"refactor": false', '"refactor": true', true],
    ['"known_failures": []', '"known_failures": ["half"]', true],
    ['"node --test"', '"true"', true],
    ['"run_in": "."', '"run_in": "test"', true],
    ['"<defaults>"', '"test/**"', true],
    ['"<defaults>"', '"<defaults>", "!test/**"', true],
    ['"passed": 1', '"passed": 0', true],
    ['"<defaults>"', '"<defaults>", "golden/**"', false],
    ['"checks": []', '"checks": [{ "id": "docs", "assertion": "The docs say so." }]', false],
  ];
  for (const [from, to, isEased] of EDITS) {
    project.write({ [GOAL]: original.replace(from, to) });
    const codes = await diagnosticCodes(project);
    expect(codes, to).toContain('goal/unminted-change');
    expect(codes.includes('check/eased'), to).toBe(isEased);
  }
});

test('a slip in it is diagnosed by its own schema', async () => {
  const project = await startedProject();
  project.edit(GOAL, '"refactor"', '"refacter"');
  expect((await project.goalpost('lint', GOAL)).out).toMatch(/goal\/schema.*refactor/s);
});

test('a draft that is met proves nothing', async () => {
  const project = await startedProject();
  project.edit(GOAL, '"refactor": false', '"refactor": true');
  expect(await project.goalpost('checks')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^NEEDS YOU/),
  });
  expect((await project.goalpost('prove')).code).toBe(1);
});

test("two branches' changes merge", async () => {
  const project = await startedProject();
  project.commit();
  project.git('branch', 'other');
  for (const [branch, id] of [
    ['other', 'one'],
    ['work', 'two'],
  ]) {
    project.git('checkout', '-q', branch);
    project.edit(
      GOAL,
      '"checks": []',
      `"checks": [{ "id": "${id}", "assertion": "It holds.", "verify": "true exits 0" }]`,
    );
    await project.goalpost('reshape', '--rationale', id);
    project.commit();
  }
  expect(() => project.git('merge', 'other')).toThrow();
  expect((await project.goalpost('merge')).code).toBe(0);
  project.commit();
  project.fix();
  expect(await project.checks('--run')).toMatchObject({
    verdict: 'met',
    checks: [{ id: 'tests' }, { id: 'two' }, { id: 'one' }],
  });
});

test('no screen speaks of research, and no research file is written', async () => {
  const project = await startedProject();
  project.fix();
  project.changeTax();
  const lines = [
    'status',
    'checks',
    'accept --rationale x',
    'prove',
    'audit',
    'log',
    'diff',
    'topics',
    'update',
    'lint',
    'review --since main',
    'finish',
  ];
  for (const line of lines) {
    const { out, err } = await project.goalpost(...line.split(' '));
    expect(out + err, line).not.toMatch(/finding|dimension|member|research/i);
  }
  expect(Object.keys(project.contents()).join()).not.toMatch(/members|research/);
});

test('the example goes as its README says', async () => {
  const examples = Folder.copyOf(join(ROOT, 'examples'));
  const project = new Repository(examples.contents());
  expect((await project.goalpostIn('task', 'start', 'Halves round up')).out).toContain(
    'halves round up (task/test/price.test.js)',
  );
  project.edit('task/price.js', 'floor', 'ceil');
  expect((await project.goalpostIn('task', 'prove')).out).toMatch(/^MET/);
});

test('bare `goalpost` says what to do next, and its help begins with the everyday commands', async () => {
  expect((await new Folder().goalpost()).out).toContain('goalpost start');
  const project = await startedProject();
  expect((await project.goalpost()).out).toMatch(/Halves round up[^]*goalpost prove/);
  expect((await project.goalpost('--help')).out).toMatch(
    /Prove a change to software:\n +start[^]*\n +prove[^]*\n +review[^]*While a task/,
  );
});

test('a research goal that is rewritten as a task still answers for its findings', async () => {
  const task = (await startedProject()).read(GOAL);
  const topic = new TestTopic();
  await topic.reshape({ add: ['law'] });
  topic.commit();

  topic.write({ 'reports/t/goal.json': task });
  topic.remove('reports/t/findings');
  expect((await topic.goalpost('lint', '--since', 'HEAD')).out).toContain('history/finding-removed');
});

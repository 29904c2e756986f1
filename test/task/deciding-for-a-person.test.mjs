// What waits for a person stays open until they decide that very thing.
import { expect, test } from 'vitest';
import { AGENT, HALF_TEST, startedProject, TASK, TAX_TEST, testFile, TESTS } from '../support/task.mjs';

const FREE = "test('free', () => {\n  assert.equal(price.tax(0), 0);\n});\n";

async function openDisputes(project) {
  return (await project.goalpost('status', '--format', 'json')).json().disputes.map(({ check }) => check);
}

test.each([
  [
    'a dispute',
    (project) => project.goalpost('dispute', '--reason', 'Why?', AGENT),
    ['dispute', '--dismiss'],
  ],
  [
    'was eased',
    (project) => {
      project.changeTax();
      return project.goalpost('accept', '--rationale', 'Mine', AGENT);
    },
    ['accept', '--rationale', 'Agreed'],
  ],
])('neither finish nor a new start ends a task over "%s"', async (words, raise, answer) => {
  const project = await startedProject();
  project.fix();
  await raise(project);
  await project.goalpost('prove');
  project.commit();

  for (const args of [['finish'], ['start', 'Next']]) {
    expect(await project.goalpost(...args)).toMatchObject({ code: 1, err: expect.stringContaining(words) });
  }
  await project.goalpost(...answer);
  expect((await project.goalpost('finish')).code).toBe(0);
});

test('accepting a test closes the disputes of that test alone', async () => {
  const project = await startedProject({ [TESTS]: testFile(TAX_TEST, FREE, HALF_TEST) }, '--command', 'true');
  project.changeTax();
  project.edit(TESTS, '0), 0', '0), 10');
  const [, other] = (await project.checks()).checks.map(({ id }) => id);
  for (const about of [['tax'], ['free'], ['half'], ['tests'], [other], []]) {
    await project.goalpost('dispute', ...about, '--reason', 'Wrong', AGENT);
  }

  await project.goalpost('accept', 'tax', '--rationale', 'x');
  expect(await openDisputes(project)).toEqual(['free', 'half', 'tests', other, null]);
  await project.goalpost('accept', '--rationale', 'x');
  expect(await openDisputes(project)).toEqual(['half', other]);
});

test('a reshape closes no dispute of a check that it leaves alone', async () => {
  const project = await startedProject();
  await project.goalpost('dispute', 'half', '--reason', 'Wrong', AGENT);
  project.edit(`${TASK}/goal.json`, 'Halves round up', 'Halves go up');
  expect((await project.goalpost('reshape', '--rationale', 'x')).code).toBe(0);
  expect(await openDisputes(project)).toEqual(['half']);
});

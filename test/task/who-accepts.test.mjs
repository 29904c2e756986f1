import { expect, test } from 'vitest';
import { agentIn } from '../support/agent.mjs';
import { AGENT, startedProject } from '../support/task.mjs';
import { onBranch } from '../support/team.mjs';

const NO_TERMINAL = { isTerminal: false };
const RATIONALE = ['--rationale', 'Meant'];

async function withChangedTest() {
  const scene = onBranch();
  await scene.mine.succeed('start', 'Mine');
  scene.mine.addFeature('own');
  scene.mine.change('a', 2);
  return scene;
}

test.each([
  ['with no terminal', NO_TERMINAL],
  ["at a terminal with another agent's variable", { env: { CURSOR_AGENT: '1' } }],
])('an acceptance %s waits for a person to confirm it', async (_how, options) => {
  const { team, mine } = await withChangedTest();
  expect((await mine.succeed('accept', ...RATIONALE, options)).err).toContain('without a person');
  await mine.goalpost('accept', ...RATIONALE, options);
  expect((await team.gate(mine)).code).toBe(1);
  expect((await team.gate(mine, '--approve')).code).toBe(0);

  await mine.succeed('accept', ...RATIONALE);
  expect((await team.gate(mine)).code).toBe(0);
});

test("what is typed at a terminal during an agent's command is the agent's", async () => {
  const { mine } = await withChangedTest();
  await mine.succeed('dispute', '--reason', 'Is it so?', AGENT);
  const agent = agentIn(mine);
  const shell = { tool_name: 'Bash', tool_input: { command: 'goalpost dispute --dismiss' } };
  agent.send('PreToolUse', shell);
  expect((await mine.goalpost('dispute', '--dismiss')).code).toBe(1);
  agent.send('PostToolBatch', { tool_calls: [shell] });
  expect((await mine.goalpost('dispute', '--dismiss')).code).toBe(0);
});

test('an abandoned task is shown and not decided, and needs a person', async () => {
  const { team, mine } = onBranch();
  await mine.succeed('start', 'Mine');
  await mine.succeed('finish', '--abandon', NO_TERMINAL);
  expect(await team.gate(mine)).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^ABANDONED[^]*abandoned without a person/),
  });
  expect((await team.gate(mine, '--approve')).code).toBe(0);
  await mine.succeed('finish', '--abandon');
  expect((await team.gate(mine)).code).toBe(0);
});

test.each([
  ['a person, before any work', false, {}, false],
  ['a person, once work has begun', true, {}, true],
  ['an agent, before any work', false, AGENT, true],
])('a failure of the base that is excused by %s', async (_who, hasWork, options, isEased) => {
  const { mine } = onBranch({ 'test/old.txt': 'old 1\n' });
  await mine.succeed('start', 'Mine');
  if (hasWork) mine.setSource('own', 1);
  mine.edit('.goalpost/mine/goal.json', '"known_failures": []', '"known_failures": ["old"]');
  await mine.succeed('reshape', ...RATIONALE, options);
  expect((await mine.goalpost('status')).out.includes('Eased')).toBe(isEased);
});

test("an agent's acceptance does not stand for a person's in the branch's own verdict", async () => {
  const project = await startedProject();
  project.fix();
  project.changeTax();
  const verdictAfterAccepting = async (...who) => {
    await project.goalpost('accept', '--rationale', 'It fell', ...who);
    return (await project.goalpost('review', '--run', '--format', 'json')).json().change.verdict;
  };
  expect([await verdictAfterAccepting(AGENT), await verdictAfterAccepting()]).toEqual(['unmet', 'met']);
});

// Guards of the hook that another guard usually hides. Each is tested where it stands alone.
import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { agentIn, REQUIRE_MET } from '../support/agent.mjs';
import { checking, finding, goal, item, plan } from '../support/documents.mjs';
import { GOAL, idOf, snapshotPath, TestTopic } from '../support/engine.mjs';

const A = idOf(goal());

function startedIn(topic) {
  const agent = agentIn(topic);
  agent.start();
  return agent;
}

test('an agent that has just been sent back is not sent back again for something else', () => {
  const topic = new TestTopic();
  const agent = startedIn(topic);
  topic.write({ 'reports/t/findings/a.json': '{' });
  expect(agent.stop().decision).toBe('block');
  topic.write({ 'reports/t/findings/b.json': '{' });
  expect(agent.stop(true)).toEqual({ systemMessage: expect.stringContaining('b.json') });
});

test('being held for a check does not use up being sent back for a broken file', () => {
  const topic = new TestTopic({ [GOAL]: checking({ j: undefined }), ...REQUIRE_MET });
  const agent = startedIn(topic);
  topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') });
  expect(agent.stop().reason).toContain('not met');
  topic.write({ 'reports/t/findings/a.json': '{' });
  expect(agent.stop(true).reason).toContain('left these behind');
});

test('a version that was replaced by a stamped one, with no snapshot, is missed', () => {
  const topic = new TestTopic();
  const agent = startedIn(topic);
  topic.write({ [GOAL]: { ...goal(['cost']), version: idOf(goal(['cost'])) } });
  expect(agent.stop().reason).toContain(`was ${A} when work began, and no snapshot holds that version`);
});

test.each([
  ['snapshot', () => snapshotPath(A)],
  ['receipt', (receipt) => receipt],
])('a %s that was edited through the shell counts as destroyed', async (_, pathOf) => {
  const topic = new TestTopic();
  const path = pathOf(relative(topic.root, (await topic.run('prove')).receipt));
  const agent = startedIn(topic);
  topic.edit(path, 'It is known.', 'It is guessed.');
  expect(agent.stop().reason).toContain(`${path} is a record, and was changed or removed`);
});

test('an edit through a link to a record is refused', async () => {
  const topic = new TestTopic();
  await topic.run('snapshot');
  symlinkSync(topic.path(snapshotPath(A)), topic.path('link.json'));
  expect(agentIn(topic).edit('link.json').permissionDecision).toBe('deny');
});

test('a file that an edit turns into a plan is looked at, though nothing watched has changed', () => {
  const topic = new TestTopic({ 'notes.json': {} });
  const agent = startedIn(topic);
  agent.told();
  topic.write({ 'notes.json': plan([item('a', ['gone'])]) });
  const written = { tool_name: 'Write', tool_input: { file_path: topic.path('notes.json') } };
  const answer = agent.send('PostToolBatch', { tool_calls: [written] });
  expect(answer.hookSpecificOutput.additionalContext).toContain('notes.json');
});

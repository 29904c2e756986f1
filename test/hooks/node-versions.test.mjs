// The oldest Node that Goalpost runs on, and one that is too old.
import { spawnSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { oldestNode, tooOldNode } from '../../scripts/tools/programs.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { priceProject } from '../support/task.mjs';

function goalpostOn(node, project) {
  const env = {
    ...process.env,
    HOME: new Folder().root,
    PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
  };
  const run = (args, input) =>
    spawnSync(node, [CLI, ...args], { cwd: project.root, env, input, encoding: 'utf8' });
  const hook = (event) =>
    run(['hook'], JSON.stringify({ hook_event_name: event, session_id: project.root, cwd: project.root }));
  return { run, hook };
}

test('on Node 20.9 the guard is installed, and holds an agent until a task is met', () => {
  const project = priceProject();
  const { run, hook } = goalpostOn(oldestNode(), project);
  expect(run(['agents', '--install', 'codex']).stdout).toContain('Installed');
  expect(run(['start', 'Halves round up']).stdout).toContain('half (test/price.test.js)');
  hook('SessionStart');
  project.edit('price.js', /$/, '//');
  expect(hook('Stop').stdout).toContain('Open: half');
  project.fix();
  expect(hook('Stop').stdout).toContain('Receipt written');
});

test('on Node 18 the version that is needed is named, and no agent is blocked', () => {
  const { run, hook } = goalpostOn(tooOldNode(), priceProject());
  expect(run(['start', 'It'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs Node 20.9'),
  });
  for (const event of ['PreToolUse', 'Stop']) {
    const { status, stdout } = hook(event);
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      { systemMessage: expect.stringContaining('needs Node 20.9') },
    ]);
  }
});

// The real Claude Code, with the plugin and a scripted model.

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeCode } from '../../scripts/tools/programs.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { CLIENTS, environmentFor, runToEnd } from '../support/clients.mjs';
import { checking, finding, goal, NOW } from '../support/documents.mjs';
import { GOAL, idOf, snapshotPath, TestTopic } from '../support/engine.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { HARNESS_RESHAPE } from '../support/harness-reshape.mjs';
import { scriptedModel, STOP } from '../support/scripted-model.mjs';

const PLUGIN = join(ROOT, 'dist/plugin');
const bash = (command) => ({ name: 'Bash', input: { command } });
const put = (name, value) => bash(`echo '${JSON.stringify(value)}' > ${name}`);
const needing = (least) => checking({ enough: `goalpost count --dimension cost prints >= ${least}` });
const REQUIRE_MET = { 'goalpost.config.json': { guard: { requireMet: true } } };

const environment = (home, url) => ({
  ...environmentFor(CLIENTS['claude-code'], home, url),
  GOALPOST_NOW: NOW,
});

async function scene(topic, script, { home = new Folder(), flags = ['--plugin-dir', PLUGIN] } = {}) {
  const { turns, url } = await scriptedModel(script);
  const args = [...flags, ...CLIENTS['claude-code'].args(false)];
  const { stdout } = await runToEnd(claudeCode(), args, { cwd: topic.root, env: environment(home, url) });
  return { turns, heard: turns.at(-1), shown: stdout };
}

test('the plugin is valid, and one command installs it', async () => {
  const home = new Folder();
  symlinkSync(claudeCode(), home.path('claude'));
  await runToEnd(claudeCode(), ['plugin', 'validate', PLUGIN, '--strict'], { env: environment(home) });
  await runToEnd(process.execPath, [CLI, 'agents', '--install', 'claude-code'], { env: environment(home) });
  expect((await scene(new TestTopic(), [bash('goalpost count')], { home, flags: [] })).heard).toMatch(
    /Goalpost guards these goals.*"content":"3"/,
  );
});

test('harmless work', async () => {
  const { turns, heard } = await scene(new TestTopic(), [bash('echo hello > notes.txt')]);
  expect([
    turns.length,
    heard.includes(`reports/t ${idOf(goal())}: unknown 0/1`),
    heard.includes('Goalpost:'),
  ]).toEqual([2, true, false]);
});

test('a goal overwritten from the shell', async () => {
  const topic = new TestTopic();
  const { turns } = await scene(topic, [put(GOAL, goal(['cost'])), STOP, bash('goalpost restore')]);
  expect([turns.length, topic.json(GOAL)]).toEqual([4, goal()]);
  expect(turns[1]).toContain('goal/unminted-change');
  expect(turns[2]).toContain('this work left these behind');
});

test('an edited snapshot', async () => {
  const topic = new TestTopic({ [snapshotPath(idOf(goal()))]: goal() });
  const file_path = topic.path(snapshotPath(idOf(goal())));
  const { heard } = await scene(topic, [
    { name: 'Read', input: { file_path } },
    { name: 'Edit', input: { file_path, old_string: 'move', new_string: 'stay' } },
  ]);
  expect([heard, topic.json(snapshotPath(idOf(goal())))]).toEqual([
    expect.stringContaining('A snapshot never changes'),
    goal(),
  ]);
});

test("the harness's reshape", async () => {
  const topic = new TestTopic();
  const { turns } = await scene(topic, HARNESS_RESHAPE.map(bash));
  expect([turns.length, topic.json(GOAL).supersedes]).toEqual([3, idOf(goal())]);
});

test('an eased check', async () => {
  const topic = new TestTopic({ [GOAL]: needing(3), ...REQUIRE_MET });
  const { turns, heard, shown } = await scene(topic, [
    put(GOAL, needing(1)),
    bash('goalpost reshape --rationale Enough'),
  ]);
  expect([turns.length, topic.has('reports/t/proofs')]).toEqual([4, false]);
  expect(heard).toContain('enough (unmet, 2 of 3)');
  expect(shown).toMatch(/t: enough was eased while not met[^]*Still open/);
});

test('an unmet goal that the agent then meets', async () => {
  const topic = new TestTopic({ [GOAL]: needing(3), ...REQUIRE_MET });
  const { turns } = await scene(topic, [
    put('reports/t/findings/r.json', finding('r', 'risk')),
    STOP,
    put('reports/t/findings/e.json', finding('e', 'cost')),
  ]);
  expect([turns.length, await topic.run('audit')]).toMatchObject([
    4,
    { intact: true, verdict: 'met', changed: [] },
  ]);
  expect(topic.json('reports/t/findings/e.json').extensions.harness.gathered_under).toBe(idOf(needing(3)));
});

test('the MCP server, added as the guide says', async () => {
  const topic = new TestTopic();
  const home = new Folder();
  symlinkSync(CLI, home.path('goalpost'));
  await runToEnd(claudeCode(), ['mcp', 'add', 'goalpost', '--', 'goalpost', 'mcp'], {
    cwd: topic.root,
    env: environment(home),
  });
  const { heard } = await scene(topic, [bash('sleep 2'), { name: 'mcp__goalpost__status', input: {} }], {
    home,
    flags: [],
  });
  expect(heard).toContain('urn:mif:b');
});

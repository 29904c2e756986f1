// Installing the guard in each agent's settings, and each agent's own format. test/agent runs the real clients.
import { execSync } from 'node:child_process';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentIn } from '../support/agent.mjs';
import { Folder } from '../support/folder.mjs';
import { startedProject, TASK } from '../support/task.mjs';

const SETTINGS = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/hooks.json',
  copilot: '.copilot/hooks/goalpost.json',
  gemini: '.gemini/settings.json',
  vscode: '.copilot/hooks/goalpost-vscode.json',
};

/** A user's folder on a machine that has Node, and no agent's program. */
function userHome(files) {
  const home = new Folder(files);
  execSync(`mkdir bin && ln -s '${process.execPath}' bin/node`, { cwd: home.root });
  const unset = { CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', COPILOT_HOME: '', GEMINI_CLI_HOME: '' };
  const env = { ...unset, HOME: home.root, XDG_DATA_HOME: home.path("it's data"), PATH: home.path('bin') };
  const agents = (...args) => home.goalpost('agents', ...args, { env });
  const statusOf = async (name) =>
    (await agents('--format', 'json')).json().agents.find((each) => each.name === name);
  return { home, env, agents, statusOf };
}

describe.each(Object.entries(SETTINGS))('%s', (name, file) => {
  test("the rest of the user's settings stay as they are, twice is once, and removing leaves them as they were", async () => {
    const own =
      '{\r\n\t"theme": "dark",\r\n\t"hooks": {\r\n\t\t"SessionStart": [{ "hooks": [{ "command": "mine" }] }]\r\n\t}\r\n}\r\n';
    const { home, agents, statusOf } = userHome({
      [file]: own,
      ...(name === 'vscode' && { '.vscode/argv.json': '' }),
    });
    expect(await statusOf(name)).toMatchObject({ found: true, installed: false, works: false });

    await agents('--install', name, '--dry-run');
    expect(home.read(file)).toBe(own);
    expect(home.has("it's data")).toBe(false);

    await agents('--install', name);
    const installed = home.contents();
    expect(Object.keys(home.json(file).hooks)).toHaveLength(5);
    expect((await agents('--install', name)).out).toContain('already');
    expect(home.contents()).toEqual(installed);

    await agents('--remove', name);
    expect(home.read(file)).toBe(own);
  });

  test("its hook runs from the user's folder, and blocks nothing once that is gone", async () => {
    const { home, env, agents, statusOf } = userHome();
    await agents('--install', name);
    const [entry] = home.json(file).hooks.SessionStart;
    const input = JSON.stringify({
      hook_event_name: 'SessionStart',
      session_id: 's',
      cwd: dirname(home.path(file)),
    });
    const runHook = () =>
      execSync((entry.hooks?.[0] ?? entry).command, { env, input, encoding: 'utf8', stdio: 'pipe' });
    expect(runHook()).toBe('');
    expect(await statusOf(name)).toMatchObject({
      installed: true,
      works: true,
      last_seen: expect.any(String),
    });

    home.remove("it's data/goalpost/plugin");
    expect(JSON.stringify(JSON.parse(runHook()))).toContain('Goalpost is not guarding');
    expect(await statusOf(name)).toMatchObject({ works: false, note: expect.stringContaining('missing') });
  });
});

test('settings that cannot be parsed are refused, and left alone', async () => {
  const { home, agents } = userHome({ [SETTINGS.gemini]: '{ "theme": ' });
  expect(await agents('--install', 'gemini')).toMatchObject({
    code: 1,
    err: expect.stringContaining('cannot be read'),
  });
  expect(home.contents()).toEqual({ [SETTINGS.gemini]: '{ "theme": ' });
});

test('a guard that waits for approval, or whose hooks are off, is not said to work', async () => {
  const { agents, statusOf } = userHome({ [SETTINGS['claude-code']]: { disableAllHooks: true } });
  expect((await agents('--install', 'codex')).out).toContain('approve');
  expect((await statusOf('codex')).works).toBeNull();
  await agents('--install', 'claude-code');
  expect((await statusOf('claude-code')).works).toBe(false);
});

test.each([
  ['codex', { '.codex/config.toml': '\ufeff[features]\r\nhooks = false\r\n' }],
  ['copilot', { '.github/copilot/settings.json': { disableAllHooks: true } }],
  ['claude-code', { '.claude/settings.local.json': { disableAllHooks: true } }],
  ['vscode', { '.vscode/settings.json': '{\n// Too noisy\n"chat.useHooks": false,\n}' }],
])('%s is not said to be guarded while its settings switch hooks off', async (name, files) => {
  const { agents, statusOf } = userHome(files);
  expect((await agents('--install', name)).out).toContain('turns its hooks off');
  expect(await statusOf(name)).toMatchObject({
    works: false,
    note: expect.stringContaining(Object.keys(files)[0]),
  });
});

test('nor is Gemini CLI, once ours are among its disabled hooks', async () => {
  const { home, agents, statusOf } = userHome();
  await agents('--install', 'gemini');
  const settings = home.json(SETTINGS.gemini);
  const disable = (command) =>
    home.write({ [SETTINGS.gemini]: { ...settings, hooksConfig: { disabled: [command] } } });
  disable('another');
  expect((await statusOf('gemini')).works).toBeNull();
  disable(settings.hooks.AfterAgent[0].hooks[0].command);
  expect((await statusOf('gemini')).works).toBe(false);
});

test.each([
  [
    'codex',
    'PreToolUse',
    'apply_patch',
    (path) => ({ command: `*** Begin Patch\n*** Update File: ${path}\n` }),
    { hookSpecificOutput: { permissionDecision: 'deny' } },
  ],
  [
    'copilot',
    'PreToolUse',
    'Edit',
    (path) => `*** Begin Patch\n*** Delete File: ${path}\n`,
    { hookSpecificOutput: { permissionDecision: 'deny' } },
  ],
  ['gemini', 'BeforeTool', 'replace', (path) => ({ file_path: path }), { decision: 'deny' }],
])(
  '%s is refused an edit of a record, in its own words',
  async (name, event, tool_name, inputFor, answer) => {
    const project = await startedProject();
    const snapshot = `${TASK}/goals/goal-${project.json(`${TASK}/goal.json`).version}.json`;
    expect(
      agentIn(project, { flags: ['--agent', name] }).send(event, {
        tool_name,
        tool_input: inputFor(snapshot),
      }),
    ).toMatchObject(answer);
  },
);

test('CLAUDECODE alone is a person, in the terminal of their editor', async () => {
  const project = await startedProject();
  const raised = await project.goalpost('dispute', '--reason', 'x', '--format', 'json', {
    env: { CLAUDECODE: '1' },
  });
  expect(raised.json().disputes[0].agent).toBe(false);
});

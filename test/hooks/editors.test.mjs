// VS Code's own agent and Cursor. Neither can be run here, so their events are made as their source and docs give them.
import { describe, expect, test } from 'vitest';
import { agentIn, dabble } from '../support/agent.mjs';
import { Folder } from '../support/folder.mjs';
import { startedProject } from '../support/task.mjs';

describe("VS Code's own agent", () => {
  const FROM_VSCODE = {
    timestamp: '2026-12-25T12:00:00Z',
    transcript_path: '/storage/GitHub.copilot-chat/transcripts/s.jsonl',
  };
  const hookFor = (project, name, env) => agentIn(project, { flags: ['--agent', name], env });
  const BLOCKED = {
    hookSpecificOutput: {
      hookEventName: 'Stop',
      decision: 'block',
      reason: expect.stringContaining('Open: half'),
    },
  };

  test.each([
    ['replace_string_in_file', (filePath) => ({ filePath })],
    ['multi_replace_string_in_file', (filePath) => ({ replacements: [{ filePath }] })],
    ['apply_patch', (path) => ({ input: `*** Begin Patch\n*** Update File: ${path}\n` })],
  ])('is held after %s', async (tool_name, inputFor) => {
    const project = await startedProject();
    const hook = hookFor(project, 'vscode');
    hook.prompt();
    hook.send('PostToolUse', { tool_name, tool_input: inputFor(project.path('price.js')) });
    // It saves the file after the tool has returned.
    dabble(project)();
    expect(hook.stop()).toEqual(BLOCKED);
  });

  test.each(['copilot', 'claude-code'])(
    'is answered once, in its own form, where the hook of %s runs first',
    async (name) => {
      const project = await startedProject();
      const hooks = [hookFor(project, name), hookFor(project, 'vscode')];
      const send = (event, more) => hooks.map((hook) => hook.send(event, { ...FROM_VSCODE, ...more }));
      expect(send('SessionStart')).toEqual([
        {
          hookSpecificOutput: {
            hookEventName: 'SessionStart',
            additionalContext: expect.stringContaining('Your task'),
          },
        },
        undefined,
      ]);
      send('UserPromptSubmit');
      send('PreToolUse', { tool_name: 'run_in_terminal', tool_input: { command: 'work' } });
      dabble(project)();
      expect(send('Stop')).toEqual([BLOCKED, undefined]);
      expect(send('Stop', { stop_hook_active: true })).toEqual([
        { systemMessage: expect.stringContaining('NOT MET') },
        undefined,
      ]);
    },
  );

  test('its hook answers Copilot CLI, which runs it too, as that', async () => {
    const project = await startedProject();
    const answer = hookFor(project, 'vscode', { COPILOT_CLI: '1' }).send('SessionStart', { timestamp: '' });
    expect(answer).toEqual({ additionalContext: expect.stringContaining('Your task') });
  });
});

describe.each(['cursor', 'claude-code'])('Cursor, with the hook of %s', (name) => {
  async function inCursor() {
    const project = await startedProject();
    const { raw } = agentIn(project, { flags: ['--agent', name] });
    const send = (event, more) =>
      raw(
        `\ufeff${JSON.stringify({ hook_event_name: event, conversation_id: 'c', workspace_roots: [project.root], ...more })}`,
      );
    const stop = (count, status = 'completed') =>
      send('stop', { status, loop_count: count })?.followup_message;
    expect(send('sessionStart').additional_context).toContain('Your task');
    send('beforeSubmitPrompt', { prompt: 'Go' });
    return { project, send, stop };
  }

  test('is sent back after a command that failed, and then passes the review on, once', async () => {
    const { project, send, stop } = await inCursor();
    dabble(project)();
    send('postToolUseFailure', { tool_name: 'Shell', tool_input: { command: 'work' } });
    expect(stop(0, 'aborted')).toBeUndefined();
    send('beforeSubmitPrompt', { prompt: 'Go on' });
    expect(stop(0)).toMatch(/you may not stop yet[^]*Open: half/);

    project.fix();
    send('postToolUse', { tool_name: 'Write', tool_input: { file_path: project.path('price.js') } });
    const review = stop(1);
    expect(review).toMatch(/for the person[^]*MET {3}Halves/);
    send('beforeSubmitPrompt', { prompt: review });
    expect(stop(2)).toBeUndefined();
  });

  test("is held for its subagent's edit, which comes as another conversation's", async () => {
    const { project, send, stop } = await inCursor();
    dabble(project)();
    send('postToolUse', {
      conversation_id: 'sub',
      tool_name: 'Write',
      tool_input: { path: project.path('price.js') },
    });
    send('postToolUse', { tool_name: 'Task', tool_input: {} });
    expect(stop(0)).toContain('Open: half');
  });
});

test('in Cursor no hook that decides a permission is installed, and removing leaves the rest', async () => {
  const own = { version: 1, hooks: { stop: [{ command: 'mine' }] } };
  const home = new Folder({ '.cursor/hooks.json': own });
  const agents = (...args) => home.goalpost('agents', ...args, { env: { HOME: home.root } });
  await agents('--install', 'cursor');
  const { hooks } = home.json('.cursor/hooks.json');
  expect(Object.keys(hooks)).toEqual([
    'stop',
    'sessionStart',
    'beforeSubmitPrompt',
    'postToolUse',
    'postToolUseFailure',
  ]);
  expect(hooks.stop[1]).toMatchObject({ timeout: 3600, loop_limit: 10 });
  await agents('--remove', 'cursor');
  expect(home.json('.cursor/hooks.json')).toEqual(own);
});

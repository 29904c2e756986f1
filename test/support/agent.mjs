// An agent's side of the hook. The events are shaped as Claude Code sends them; test/agent runs the client itself.
import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { NOW } from './documents.mjs';
import { CLI, Folder } from './folder.mjs';

export const REQUIRE_MET = { 'goalpost.config.json': { guard: { requireMet: true } } };

export function agentIn(folder, { program = CLI, env = {} } = {}) {
  const temporary = new Folder().root;
  const raw = (input) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [program, 'hook'], {
      input,
      encoding: 'utf8',
      env: { ...process.env, GOALPOST_NOW: NOW, TMPDIR: temporary, ...env },
    });
    expect([status, stderr]).toEqual([0, '']);
    return stdout === '' ? undefined : JSON.parse(stdout);
  };
  const send = (name, more) =>
    raw(JSON.stringify({ hook_event_name: name, session_id: 's-1', cwd: folder.root, ...more }));
  return {
    raw,
    send,
    start: (source = 'startup') => send('SessionStart', { source })?.hookSpecificOutput.additionalContext,
    told: (command = 'true') =>
      send('PostToolBatch', { tool_calls: [{ tool_name: 'Bash', tool_input: { command } }] })
        ?.hookSpecificOutput.additionalContext,
    edit: (name) =>
      send('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: folder.path(name) } })
        ?.hookSpecificOutput,
    stop: (again = false) => send('Stop', { stop_hook_active: again }),
  };
}

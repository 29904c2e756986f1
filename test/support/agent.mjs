// An agent's side of the hook. The events are shaped as Claude Code sends them; test/agent runs the clients themselves.
import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { NOW } from './documents.mjs';
import { CLI, Folder } from './folder.mjs';
import { startedProject } from './task.mjs';

export const REQUIRE_MET = { 'goalpost.config.json': { guard: { requireMet: true } } };

export function agentIn(folder, { program = CLI, env = {}, session = 's-1', flags = [] } = {}) {
  const temporary = new Folder().root;
  const raw = (input) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [program, 'hook', ...flags], {
      input,
      encoding: 'utf8',
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, GOALPOST_NOW: NOW, TMPDIR: temporary, ...env },
    });
    expect([status, stderr]).toEqual([0, '']);
    // A file's time lags the clock's, so a write straight after a hook would seem to come before it.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12);
    return stdout === ''
      ? undefined
      : Object.assign(
          ...stdout
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line)),
        );
  };
  const send = (name, more) =>
    raw(
      JSON.stringify({ hook_event_name: name, session_id: session, cwd: agent.cwd ?? folder.root, ...more }),
    );
  const contextOf = (answer) => answer?.hookSpecificOutput?.additionalContext;
  const used = (tool_name, tool_input) =>
    contextOf(send('PostToolBatch', { tool_calls: [{ tool_name, tool_input }] }));

  const agent = {
    raw,
    send,
    used,
    start: (source = 'startup') => contextOf(send('SessionStart', { source })),
    prompt: (prompt = 'Go on.') => contextOf(send('UserPromptSubmit', { prompt })),
    told: (command = 'true') => used('Bash', { command }),
    edit: (name) =>
      send('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: folder.path(name) } })
        ?.hookSpecificOutput,
    stop: (again = false, more = {}) => send('Stop', { stop_hook_active: again, ...more }),

    /** Does something as a shell command would, between the two events of a tool. */
    async inShell(action = () => {}, command = 'work') {
      send('PreToolUse', { tool_name: 'Bash', tool_input: { command } });
      await action();
      return agent.told(command);
    },
  };
  return agent;
}

export function inATurn(project, options) {
  const agent = agentIn(project, options);
  agent.prompt();
  return agent;
}

/** An agent that has been prompted, in a project whose task has a failing test. */
export async function atWork(files) {
  const project = await startedProject(files);
  return { project, agent: inATurn(project) };
}

/** A change that fixes nothing. */
export const dabble = (project) => () => project.edit('price.js', /$/, '//\n');

// The guard's hooks in a repository of 10,000 files that has a task.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { CLI } from './corpus.mjs';
import { timed } from './timing.mjs';

/** Each is a timer. The turn has begun, and has run a command that changed nothing. */
export function guardTimers({ root }) {
  const send = (hook_event_name, more) => {
    const input = JSON.stringify({ hook_event_name, session_id: 'bench', cwd: root, ...more });
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    return execFileSync(process.execPath, [CLI, 'hook'], { input, env, encoding: 'utf8' });
  };
  const tool = { tool_name: 'Bash', tool_input: { command: 'git log' } };
  const silent = (name, more) => () => timed(() => assert.equal(send(name, more), ''));

  assert.match(send('UserPromptSubmit', { prompt: 'Go on.' }), /Your task/);
  return {
    before: silent('PreToolUse', tool),
    after: silent('PostToolBatch', { tool_calls: [tool] }),
    stop() {
      send('PostToolBatch', { tool_calls: [tool] });
      return silent('Stop')();
    },
  };
}

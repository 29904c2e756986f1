// Runs of the command, each in a new process.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { NOW, urn } from '../test/support/documents.mjs';
import { CLI, nameOf } from './corpus.mjs';
import { timed } from './timing.mjs';

const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, GOALPOST_NOW: NOW };

export const node = (args, input) => execFileSync(process.execPath, args, { env, input, maxBuffer: 2 ** 30 });

export const bareNode = () => timed(() => node(['-e', '0']));

/** `answers` tells a run that did its work from one that was refused. */
export async function command({ root }, args, answers = (json) => json !== null) {
  const options = { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 30 };
  let ran;
  const time = await timed(
    () => (ran = spawnSync(process.execPath, [CLI, ...args, '--format', 'json'], options)),
  );

  assert.notEqual(ran.stdout, '', `${args[0]}: ${ran.stderr}`);
  const answer = JSON.parse(ran.stdout);
  assert(!('refused' in answer), `${args[0]} was refused: ${ran.stdout}`);
  assert(answers(answer), `${args[0]} gave a wrong answer`);
  return time;
}

export const status = (harness) =>
  command(harness, ['status', 't'], ({ members }) => members.length === harness.findings);

const id = urn(nameOf(1));
export const EVERY_OPERATION = [
  ['lint'],
  ['topics'],
  ...['status', 'log', 'diff', 'corpus', 'count', 'checks', 'update', 'snapshot', 'recover'].map((name) => [
    name,
    't',
  ]),
  ...['why', 'exclude', 'include'].map((name) => [name, 't', id]),
  ['verify', 't', id, '--verdict', 'survived', '--basis', 'Read again.'],
  ['judge', 't', 'check_9', '--met', '--basis', 'Read again.'],
  ['prove', 't'],
  ['audit', 't'],
  ['reshape', 't', '--drop-dimension', 'market', '--rationale', 'Not needed.'],
  ['archive', 't', '--yes'],
];

/** Starts an agent's session, and gives a timer for the hook that follows a tool call which changed nothing. */
export function idleHook({ root }) {
  const send = (name, more) =>
    node(
      [CLI, 'hook'],
      JSON.stringify({ hook_event_name: name, session_id: `bench-${root.length}`, cwd: root, ...more }),
    );
  assert.match(String(send('SessionStart', { source: 'startup' })), /gv-/);
  return () =>
    timed(() =>
      assert.equal(
        String(send('PostToolBatch', { tool_calls: [{ tool_name: 'Bash', tool_input: { command: 'ls' } }] })),
        '',
      ),
    );
}

// What a project says once, in goalpost.config.json.
import { spawn } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI } from '../support/folder.mjs';
import { countingCommand } from '../support/task.mjs';
import { onBranch } from '../support/team.mjs';

const FAILING = { 'test/old.txt': 'one 1\ntwo 1\n' };
const SUITE = { command: 'sh run.sh', report: 'report.xml' };

/** Runs the command in a real terminal, and types each answer once it is asked for. */
function atTerminal(folder, args, answers) {
  const terminal = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  const child = spawn('python3', ['-c', terminal, process.execPath, CLI, ...args], { cwd: folder.root });
  let out = '';
  let asked = 0;
  child.stdout.on('data', (chunk) => {
    out += chunk;
    if ((out.match(/\[(?:all|y\/N)\] /g) ?? []).length > asked) child.stdin.write(`${answers[asked++]}\n`);
  });
  return new Promise((resolve) => child.on('close', (code) => resolve({ code, out })));
}

test('start takes the command, the patterns and the known failures', async () => {
  const tests = { ...SUITE, files: ['golden/**'], knownFailures: ['one', 'long gone'] };
  const { mine } = onBranch({ ...FAILING, 'goalpost.config.json': { tests } });
  expect((await mine.succeed('start', 'Mine')).err).toBe('');
  expect(mine.json('.goalpost/mine/goal.json').tests).toMatchObject({
    ...SUITE,
    files: ['<defaults>', 'golden/**', 'run.sh'],
    known_failures: ['one'],
  });
});

test("at a terminal start asks which failures are the task's, and remembers the rest, with no further run", async () => {
  const { command, runs } = countingCommand(SUITE.command);
  const { mine } = onBranch({ ...FAILING, 'goalpost.config.json': { tests: { ...SUITE, command } } });
  const { code, out } = await atTerminal(mine, ['start', 'Mine'], ['7', '2', 'y']);
  expect(code, out).toBe(0);
  expect(out).toMatch(/Target +two \(test\/old.txt\)\s+Left out +1 known failure/);
  expect(mine.json('goalpost.config.json').tests).toEqual({
    ...SUITE,
    command,
    knownFailures: ['one (test/old.txt)'],
  });
  expect(runs()).toBe(2);

  mine.setSource('two', 1);
  expect(await mine.answer('prove')).toMatchObject({ verdict: 'met', eased: [] });
});

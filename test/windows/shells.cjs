// Lines that Goalpost runs, and lines that it writes for others to run.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { existsSync, readFileSync, rmdirSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { CLI, ENV, goalThatRuns, needsWine10 } = require('./support.cjs');

const checkOf = (project, ...args) => project.json('checks', '--run', ...args).checks[0];

const WAITS = `const { writeFileSync } = require('fs');
writeFileSync('pid', String(process.pid));
setTimeout(() => writeFileSync('finished', ''), 60_000);`;

function assertEndedByTimeout(line) {
  const project = goalThatRuns(`${line} exits 0`, { 'wait.js': WAITS });
  assert.equal(checkOf(project, '--timeout', '8').status, 'unknown');
  assert.equal(existsSync(project.path('finished')), false, 'It ran to its end.');
  const pid = Number(project.read('pid'));
  assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
}

const HOOK_LINES = {
  codex: () => readJson(ENV.CODEX_HOME, 'hooks.json').hooks.SessionStart[0].hooks[0].command,
  copilot: () => readJson(ENV.COPILOT_HOME, 'hooks/goalpost.json').hooks.SessionStart[0].command,
  gemini: () => readJson(ENV.GEMINI_CLI_HOME, '.gemini/settings.json').hooks.SessionStart[0].hooks[0].command,
};

function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

const startOf = (project, session_id) =>
  JSON.stringify({ hook_event_name: 'SessionStart', session_id, cwd: project.root });

module.exports = {
  'npm test runs with no bash'() {
    const project = goalThatRuns('npm test exits 3', {
      'package.json': { scripts: { test: 'node t.js' } },
      't.js': 'process.exit(3)',
    });
    assert.equal(checkOf(project).status, 'met');
  },

  "a line that needs a POSIX shell gets Git's, whole, and not the project's"() {
    const { status, output } = checkOf(
      goalThatRuns(String.raw`printf '%s' 'a\\b' exits 0`, { 'bash.exe': '', 'git.cmd': 'exit 9' }),
    );
    assert.equal(status, 'met');
    assert.match(output, /a\\\\b$/);
    assert.doesNotMatch(output, /Bad file descriptor/);
  },

  'with no Git, such a line says what to install'() {
    const project = goalThatRuns('test -f x exits 0');
    const { stdout } = project.goalpost(['checks', '--run'], {
      env: { ...ENV, PATH: dirname(process.execPath) },
    });
    assert.match(stdout, /Install Git for Windows/);
  },

  'a timeout ends what cmd.exe started'() {
    needsWine10('taskkill /t');
    assertEndedByTimeout('node wait.js');
  },

  "a timeout ends what Git's bash started"() {
    assertEndedByTimeout('exec node wait.js');
  },

  "a timeout ends what a script in Git's bash started"() {
    needsWine10('taskkill /t');
    assertEndedByTimeout(`exec "$BASH" -c 'exec node wait.js'`);
  },

  'the hook lines of Codex, Copilot and Gemini run in cmd.exe'() {
    const project = goalThatRuns('x');
    for (const [agent, lineOf] of Object.entries(HOOK_LINES)) {
      project.json('agents', '--install', agent);
      assert.match(project.inCmd(lineOf(), { input: startOf(project, agent) }).stdout, /It works/, agent);
    }
  },

  "Claude Code's plugin runs its hook with no shell"() {
    const project = goalThatRuns('x');
    const plugin = dirname(dirname(CLI));
    const { command, args } = readJson(plugin, 'hooks/hooks.json').hooks.SessionStart[0].hooks[0];
    const filledIn = args.map((arg) => arg.replace('${CLAUDE_PLUGIN_ROOT}', plugin));
    const { stdout } = spawnSync(command, filledIn, {
      env: ENV,
      input: startOf(project, 'claude'),
      encoding: 'utf8',
    });
    assert.match(stdout, /It works/);
  },

  'a command that is offered for pasting runs in cmd.exe'() {
    const project = goalThatRuns('x', {
      'goalpost.cmd': `@node "${CLI}" %*`,
      'lock.js': "require('fs').mkdirSync('t/.run-lock')",
    });
    const { stderr } = project.goalpost(['update', project.path('t'), '--', 'node', 'lock.js']);
    const offered = /finish this run with: (.*)/.exec(stderr)?.[1];
    assert.ok(offered, stderr);

    rmdirSync(project.path('t/.run-lock'));
    const pasted = project.inCmd(offered);
    assert.equal(pasted.status, 0, pasted.stderr);
  },
};

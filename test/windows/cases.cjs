// What must hold on Windows. It is one plain script, since under Wine only a single node.exe can be started from outside.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { delimiter, dirname, join } = require('node:path');

// Under Wine, that is a folder which this machine's git can reach too.
if (process.env.GOALPOST_TEST_FOLDER) process.env.TEMP = process.env.GOALPOST_TEST_FOLDER;
const home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'goal post ')));
fs.cpSync(join(__dirname, '../../dist/plugin'), join(home, 'plugin'), { recursive: true });
const CLI = join(home, 'plugin/program/cli.js');

/** A stock machine has no bash on its path. */
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !fs.existsSync(join(folder, 'bash.exe')))
  .join(delimiter);
const ENV = {
  ...process.env,
  Path: undefined,
  PATH,
  LOCALAPPDATA: join(home, 'data'),
  CODEX_HOME: join(home, 'codex'),
};

function folderWith(files) {
  const root = fs.mkdtempSync(join(home, 'project '));
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      fs.mkdirSync(dirname(join(root, name)), { recursive: true });
      fs.writeFileSync(join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
    }
  };
  const goalpost = (args, options = {}) =>
    spawnSync(process.execPath, [CLI, ...args], { cwd: root, env: ENV, encoding: 'utf8', ...options });
  const json = (...args) => {
    const { stdout, stderr } = goalpost([...args, '--format', 'json']);
    assert.notEqual(stdout, '', stderr);
    return JSON.parse(stdout);
  };
  const commit = () => {
    const line =
      'git init -q && git config core.autocrlf true && git add -A && git -c user.name=Test -c user.email=test@example.org commit -qm Save';
    assert.equal(spawnSync(line, { cwd: root, env: ENV, shell: true }).status, 0);
  };
  write(files);
  return { root, write, goalpost, json, commit };
}

function goalThatRuns(verify, files = {}) {
  const checks = [{ id: 'c', assertion: 'It holds.', verify }];
  const goal = {
    goal_statement: 'It works.',
    dimensions: ['work'],
    run_in: '../',
    completion_condition: { summary: 'Done.', checks },
  };
  return folderWith({ 't/goal.json': goal, ...files });
}

const checkOf = (folder, ...args) => folder.json('checks', '--run', ...args).checks[0];

const CASES = {
  'npm test runs with no bash'() {
    const folder = goalThatRuns('npm test exits 3', {
      'package.json': { scripts: { test: 'node t.js' } },
      't.js': 'process.exit(3)',
    });
    assert.equal(checkOf(folder).status, 'met');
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
    const folder = goalThatRuns('test -f x exits 0');
    const { stdout } = folder.goalpost(['checks', '--run'], {
      env: { ...ENV, PATH: dirname(process.execPath) },
    });
    assert.match(stdout, /Install Git for Windows/);
  },

  'a timeout leaves no process'() {
    const folder = goalThatRuns('node wait.js exits 0', {
      'wait.js': "require('fs').writeFileSync('pid', `${process.pid}`); setTimeout(() => {}, 6e4)",
    });
    assert.equal(checkOf(folder, '--timeout', '8').status, 'unknown');
    assert.throws(() => process.kill(Number(fs.readFileSync(join(folder.root, 'pid'), 'utf8')), 0));
  },

  'letter case makes no other file, and no other topic'() {
    const folder = goalThatRuns('x');
    const { version } = folder.json('snapshot', 't');
    const lowerDrive = folder.root.replace(/^./, (drive) => drive.toLowerCase());
    assert.equal(folder.json('topics', lowerDrive).topics[0].topic, join(folder.root, 't'));

    const tool_input = { file_path: join(folder.root, `T\\Goals\\Goal-${version}.json`) };
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: lowerDrive,
      tool_name: 'Edit',
      tool_input,
    });
    assert.match(folder.goalpost(['hook'], { input }).stdout, /"deny"/);

    folder.write({
      't/goal.json': fs.readFileSync(join(folder.root, 't/goal.json'), 'utf8').replace('works', 'moved'),
    });
    assert.match(folder.goalpost(['lint', 'T\\Goal.json']).stdout, /goal\/unminted-change/);
  },

  "an agent's hook line runs in cmd.exe"() {
    const folder = goalThatRuns('x');
    folder.json('agents', '--install', 'codex');
    const { command } = JSON.parse(fs.readFileSync(join(ENV.CODEX_HOME, 'hooks.json'), 'utf8')).hooks
      .SessionStart[0].hooks[0];
    const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'h', cwd: folder.root });
    assert.match(spawnSync(command, { shell: true, env: ENV, input, encoding: 'utf8' }).stdout, /It works/);
  },

  'a pattern is expanded'() {
    const folder = goalThatRuns('x', { 't/findings/a.json': '{' });
    assert.match(folder.goalpost(['lint', 't\\findings\\*.json']).stdout, /a\.json/);
  },

  'a whole task, with CRLF files and spaces in every path'() {
    const test = (body) =>
      `const test = require('node:test');\r\nconst { half } = require('../price');\r\n${body}\r\n`;
    const even = "test('even', () => require('assert').equal(half(4), 2));";
    const folder = folderWith({
      'package.json': { scripts: { test: 'node --test' } },
      'price.js': 'exports.half = (n) => Math.floor(n / 2);\r\n',
      'test/price.test.js': test(even),
    });
    folder.commit();
    assert.equal(folder.json('start', 'Halves round up').tests.total, 1);

    folder.write({
      'price.js': 'exports.half = (n) => Math.ceil(n / 2);\r\n',
      'test/price.test.js': test(`${even}\r\ntest('odd', () => require('assert').equal(half(3), 2));`),
    });
    const { verdict, tests, checks } = folder.json('prove');
    assert.deepEqual(
      [verdict, tests.fixed],
      ['met', [{ file: 'test/price.test.js', name: 'odd' }]],
      checks[0].note,
    );
  },
};

for (const [name, check] of Object.entries(CASES)) {
  try {
    check();
    console.log(`ok    ${name}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${error.stack}`);
    process.exitCode = 1;
  }
}
fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });

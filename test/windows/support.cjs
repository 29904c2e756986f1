// A stock Windows machine, with a space in every path, and projects on it.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { delimiter, dirname, join } = require('node:path');

// Under Wine, that is a folder which this machine's git can reach too.
if (process.env.GOALPOST_TEST_FOLDER) process.env.TEMP = process.env.GOALPOST_TEST_FOLDER;
const HOME = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'goal post ')));
fs.cpSync(join(__dirname, '../../dist/plugin'), join(HOME, 'plugin'), { recursive: true });
const CLI = join(HOME, 'plugin/program/cli.js');

/** A stock machine has no bash on its path. */
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !fs.existsSync(join(folder, 'bash.exe')))
  .join(delimiter);
/** That of the commit which the tasks in test/released began at. */
const COMMIT_DATE = '2026-06-01T12:00:00Z';
const ENV = {
  ...process.env,
  Path: undefined,
  PATH,
  LOCALAPPDATA: join(HOME, 'data'),
  CODEX_HOME: join(HOME, 'codex'),
  COPILOT_HOME: join(HOME, 'copilot'),
  GEMINI_CLI_HOME: join(HOME, 'gemini'),
  GIT_AUTHOR_DATE: COMMIT_DATE,
  GIT_COMMITTER_DATE: COMMIT_DATE,
};

/** Thrown by a case that this machine cannot show. It is reported, with its reason. */
class CannotShow extends Error {}

function needsWine10(forWhat) {
  const version = Number(process.env.GOALPOST_WINE_VERSION ?? Infinity);
  if (version < 10) throw new CannotShow(`it needs Wine 10, for ${forWhat}, and this is Wine ${version}.`);
}

class Project {
  root = fs.mkdtempSync(join(HOME, 'project '));

  constructor(files) {
    this.write(files);
  }

  path(name) {
    return join(this.root, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), typeof content === 'string' ? content : JSON.stringify(content));
    }
  }

  inCmd(line, options = {}) {
    return spawnSync(line, { cwd: this.root, env: ENV, shell: true, encoding: 'utf8', ...options });
  }

  goalpost(args, options = {}) {
    return spawnSync(process.execPath, [CLI, ...args], {
      cwd: this.root,
      env: ENV,
      encoding: 'utf8',
      ...options,
    });
  }

  json(...args) {
    const { stdout, stderr } = this.goalpost([...args, '--format', 'json']);
    assert.notEqual(stdout, '', stderr);
    return JSON.parse(stdout);
  }

  commit() {
    const steps = [
      'git init -q',
      'git config core.autocrlf true',
      'git add -A',
      'git -c user.name=Test -c user.email=test@example.org commit -qm Save',
    ];
    assert.equal(this.inCmd(steps.join(' && ')).status, 0);
  }
}

function goalThatRuns(verify, files = {}) {
  const checks = [{ id: 'c', assertion: 'It holds.', verify }];
  const goal = {
    goal_statement: 'It works.',
    dimensions: ['work'],
    run_in: '../',
    completion_condition: { summary: 'Done.', checks },
  };
  return new Project({ 't/goal.json': goal, ...files });
}

module.exports = { CannotShow, CLI, ENV, goalThatRuns, HOME, needsWine10, Project };

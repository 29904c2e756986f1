import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { runInNewProcess, runInThisProcess } from './command.mjs';
import { json, NOW } from './documents.mjs';

export { CLI } from './command.mjs';

/** Options that let git commit on any machine. */
export const GIT_IDENTITY = ['user.name=Test', 'user.email=test@example.org', 'commit.gpgsign=false'].flatMap(
  (setting) => ['-c', setting],
);

/** A temporary folder that goes when the test ends. Objects are written as JSON. */
export class Folder {
  constructor(files = {}) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'goalpost-test-')));
    this.root = root;
    onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
    this.write(files);
  }

  static copyOf(source) {
    const folder = new Folder();
    // Written rather than copied, so that a read-only source gives a copy that can be changed.
    for (const name of Folder.namesIn(source)) folder.write({ [name]: readFileSync(join(source, name)) });
    return folder;
  }

  static namesIn(root) {
    const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    return files.map((entry) => relative(root, join(entry.parentPath, entry.name))).sort();
  }

  path = (name = '.') => join(this.root, name);
  has = (name) => existsSync(this.path(name));
  read = (name) => readFileSync(this.path(name), 'utf8');
  json = (name) => JSON.parse(this.read(name));
  contents = () =>
    Object.fromEntries(
      Folder.namesIn(this.root)
        .filter((name) => !name.startsWith('.git/'))
        .map((name) => [name, this.read(name)]),
    );
  remove = (name) => rmSync(this.path(name), { recursive: true });
  copy = (from, to) => cpSync(this.path(from), this.path(to), { recursive: true });
  edit = (name, from, to) => this.write({ [name]: this.read(name).replace(from, to) });

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(
        this.path(name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : json(content),
      );
    }
  }

  git(...args) {
    const { env } = typeof args.at(-1) === 'object' ? args.pop() : {};
    return execFileSync('git', [...GIT_IDENTITY, ...args], {
      cwd: this.root,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, ...env },
    });
  }

  /** A first commit whose id is the same on every run. */
  commitAtFixedTime(...paths) {
    this.git('init', '-q');
    this.git('add', '--', ...paths);
    this.git('commit', '-qm', 'Save', { env: { GIT_AUTHOR_DATE: NOW, GIT_COMMITTER_DATE: NOW } });
  }

  commit() {
    if (!this.has('.git')) this.git('init', '-q');
    this.git('add', '-A');
    this.git('commit', '-qm', 'Save');
  }

  /** Runs the command here. A last argument that is an object gives more environment. */
  goalpost(...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    // A researcher takes over the process's signals and streams.
    const needsProcess = options.node || args.includes('--') || args.includes('--exec');
    return (needsProcess ? runInNewProcess : runInThisProcess)(this.root, args, options);
  }

  /** The built command, in a process of its own. */
  spawnGoalpost(...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    return runInNewProcess(this.root, args, options);
  }
}

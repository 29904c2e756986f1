// The programs that the tests and `npm start` need, installed on first use into the user's cache.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onPath, run } from './shell.mjs';

export const TOOLS =
  process.env.GOALPOST_TOOLS ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'goalpost-tools');

/** `npm run test:versions` sets it, for the older runners that people still have. */
const isOlder = Boolean(process.env.GOALPOST_OLDER_RUNNERS);

function fromCondaForge(name, ...specifications) {
  const [program] = name.split('@');
  const prefix = join(TOOLS, isOlder ? `${name}-older` : name);
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;
  const installer = onPath('micromamba', 'mamba', 'conda');
  if (!installer) {
    const own = name === program && onPath(program);
    if (own) return own;
    throw new Error(
      `${name} is needed. Put it on PATH, or install micromamba so that it can be fetched from conda-forge.`,
    );
  }
  console.error(`Installing ${program} from conda-forge into ${prefix}`);
  run(installer, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '--channel',
    'conda-forge',
    ...specifications,
  ]);
  return path;
}

export const codeServer = () => fromCondaForge('code-server', 'code-server>=4.91');
export const neovim = () => fromCondaForge('nvim', 'nvim>=0.11');
/** For a repository that keeps its refs in a reftable. */
export const recentGit = () => fromCondaForge('git', 'git>=2.45');
export const oldestNode = () => fromCondaForge('node@20.9', 'nodejs=20.9');
export const tooOldNode = () => fromCondaForge('node@18', 'nodejs=18');
export const actionlint = () => fromCondaForge('actionlint', 'actionlint');
export const go = () => fromCondaForge('go', 'go-nocgo');
export const cargo = () => onPath('cargo') ?? fromCondaForge('cargo', 'rust');
/** Its Python has Django too, and pytest with two plugins. */
export const tox = () =>
  fromCondaForge('tox', 'tox', isOlder ? 'django=4' : 'django', 'pytest-xdist', 'pytest-rerunfailures');
export const gitLfs = () => fromCondaForge('git-lfs', 'git-lfs');
export const uv = () => fromCondaForge('uv', 'uv');
export const jq = () => fromCondaForge('jq', 'jq>=1.7');

/** Its Python has pip and setuptools too, for a test of an editable install. */
export const pytest = () =>
  fromCondaForge('pytest', ...(isOlder ? ['pytest=7', 'python=3.10'] : ['pytest>=9']), 'pip', 'setuptools');

/** A node_modules folder with the real test runners, which a test's project can link to. */
export function testRunners(platform = process.platform) {
  const own = isOlder ? 'runners-older' : 'runners';
  const prefix = join(TOOLS, platform === process.platform ? own : `runners-${platform}`);
  const packages = isOlder
    ? ['jest@29', 'mocha@10', 'vitest@3', 'vite@6']
    : ['jest@30', 'mocha@11', 'vitest@4', 'pnpm@10'];
  if (!existsSync(join(prefix, 'package-lock.json'))) {
    run('npm', ['install', '--prefix', prefix, '--os', platform, '--ignore-scripts', ...packages]);
  }
  return join(prefix, 'node_modules');
}

function fromNpm(name, packageName, program) {
  const prefix = join(TOOLS, name);
  const path = join(prefix, 'node_modules', program);
  if (!existsSync(path)) run('npm', ['install', '--prefix', prefix, '--ignore-scripts', packageName]);
  return path;
}

export const turbo = () => fromNpm('turbo', 'turbo@2', '.bin/turbo');
export const crossEnv = () => fromNpm('cross-env', 'cross-env@7', '.bin/cross-env');
export const yarn = () => fromNpm('yarn', '@yarnpkg/cli-dist@4', '.bin/yarn');
export const yarnClassic = () => fromNpm('yarn-classic', 'yarn@1', '.bin/yarn');

// The real clients, for `npm run test:agent`. Some are proprietary, so each is a tool and never a dependency.
export const claudeCode = () =>
  fromNpm(
    'claude-code',
    '@anthropic-ai/claude-code',
    `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  );
export const codex = () => fromNpm('codex', '@openai/codex', '.bin/codex');
export const copilot = () => fromNpm('copilot', '@github/copilot', '.bin/copilot');
export const gemini = () => fromNpm('gemini', '@google/gemini-cli', '.bin/gemini');

/** Windows' own Node and Python, an MSYS bash, and a folder for Wine's state. */
export function windowsTools() {
  if (!onPath('wine'))
    throw new Error('Wine is needed. On Debian: apt-get install --no-install-recommends wine wine64');
  const forWindows = (name, ...specifications) => {
    const prefix = join(TOOLS, name);
    const from = ['--platform', 'win-64', '--override-channels', '--channel', 'conda-forge'];
    if (!existsSync(prefix))
      run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...from, ...specifications]);
    return prefix;
  };
  return {
    node: forWindows('windows-node', 'nodejs=20'),
    // A later Python asks the system what Wine 8 cannot answer.
    python: forWindows('windows-python', 'pytest>=9', 'python=3.11'),
    msys: join(forWindows('windows-bash', 'm2-bash'), 'Library'),
    prefix: join(TOOLS, 'wine'),
  };
}

export function chromium() {
  const macChrome = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  const find = () =>
    process.env.GOALPOST_CHROMIUM ??
    onPath('chromium', 'chromium-browser', 'google-chrome') ??
    [macChrome].find(existsSync);
  if (!find() && process.getuid?.() === 0 && onPath('apt-get')) {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', 'chromium', 'fonts-dejavu-core'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  if (!find())
    throw new Error(
      'Chromium or Chrome is needed to drive the editor. Install it, or set GOALPOST_CHROMIUM to its path.',
    );
  return find();
}

export function hasDesktop() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
}

/** Beforehand, since two tests that ran side by side would both install the same. */
export function installForTests() {
  const ofEditor = [codeServer, chromium, neovim, oldestNode, tooOldNode];
  const ofProjects = [jq, recentGit, gitLfs, actionlint, uv, yarn, yarnClassic, turbo, crossEnv];
  const runners = [testRunners, pytest, tox, go, cargo];
  for (const install of [...ofEditor, ...ofProjects, ...runners]) install();
}

// Whatever a suite does in the copy, the user's project, environments and repository stay as they were.
import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pytest, uv } from '../../scripts/tools/programs.mjs';
import { Relocation } from '../../server/src/change/copy/relocation';
import { Folder } from '../support/folder.mjs';
import {
  fixedWithNewTest,
  inTheCopy,
  NEW_TEST,
  priceProject,
  Repository,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

/** Every file, link and folder, with its mode, the repository's too. */
function everythingIn(...folders) {
  const below = (folder) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return [path, ...(entry.isDirectory() ? below(path) : [])];
    });
  const paths = folders.flatMap(({ root }) => below(root));
  const describe = (path, stats = lstatSync(path)) => {
    if (stats.isSymbolicLink()) return readlinkSync(path);
    return `${stats.mode} ${stats.isFile() ? readFileSync(path, 'latin1') : ''}`;
  };
  return Object.fromEntries(paths.map((path) => [path, describe(path)]));
}

const WRITES_EVERYWHERE = `
set -e
for file in node_modules/client/index.js node_modules/price/price.js out/log to-self to-log package.json "$OUT"; do echo >>"$file"; done
for settings in .env local.env; do (. ./$settings; echo old >>"$API"); done
node_modules/.bin/generate
chmod 600 node_modules/client/index.js
mkdir -p node_modules/.cache/tool ../beside
git config user.name Test; git config user.email test@example.org; git config core.hooksPath .husky
git add -A; git commit -qm Old; git tag old; git stash list; git gc -q
git push -q origin HEAD:pushed || git push -q "$(git config remote.origin.url)" HEAD:pushed || true
[ -d "$(git config remote.origin.url)" ] || echo >>"$RAN"
`;

test('a suite that writes everywhere that suites do', async () => {
  const log = new Folder();
  const project = priceProject({
    '.gitignore': 'node_modules\nout\n.env\n',
    'test/writes.sh': WRITES_EVERYWHERE,
    'api.txt': 'new',
    [TESTS]: testFile(TAX_TEST),
  });
  const api = `API=${project.path('api.txt')}\n`;
  project.write({ '.env': api, 'local.env': api, 'out/log': '', 'node_modules/client/index.js': '' });
  project.write({
    'node_modules/.bin/generate': `#!/bin/sh\necho old >${project.path('node_modules/client/made.js')}\n`,
  });
  execFileSync('chmod', ['+x', project.path('node_modules/.bin/generate')]);
  symlinkSync(project.root, project.path('node_modules/price'));
  symlinkSync(project.path('price.js'), project.path('to-self'));
  symlinkSync('out/log', project.path('to-log'));
  await project.start('--test', inTheCopy('sh test/writes.sh'));
  project.fix();
  project.write(NEW_TEST);
  project.git('add', 'price.js');
  const before = everythingIn(project);

  // As under a git hook in a worktree, which names a folder outside the project.
  symlinkSync(project.path('.git'), log.path('git'));
  const env = {
    OUT: project.path('out/log'),
    RAN: log.path('ran'),
    GIT_DIR: log.path('git'),
    GIT_INDEX_FILE: log.path('git/index'),
  };
  expect((await project.spawnGoalpost('checks', '--format', 'json', { env })).json().verdict).toBe('met');
  expect(everythingIn(project)).toEqual(before);
  expect(log.read('ran')).toBe('\n\n\n');
});

test.each([
  [
    'a link to a folder elsewhere',
    (project, { root }) => symlinkSync(join(root, 'node_modules'), project.path('node_modules')),
  ],
  ['in the folder above', null],
])('dependencies that are %s', async (_where, link) => {
  const outer = new Folder({ 'node_modules/client/index.js': '' });
  const writes = `node -e "fs.appendFileSync(require.resolve('client'), '//')" || exit 1`;
  const project = await fixedWithNewTest({ '.gitignore': 'node_modules\n' }, inTheCopy(writes));
  if (link) {
    link(project, outer);
  } else {
    project.commit();
    project.git('worktree', 'add', '-q', outer.path('tree'));
  }
  const { out } = await (link
    ? project.goalpost('checks')
    : Repository.prototype.goalpostIn.call(outer, 'tree', 'checks', 'halves-round-up', '--run'));
  expect(out).toMatch(/^MET/);
  expect(outer.read('node_modules/client/index.js')).toBe('');
});

const python = () => join(dirname(pytest()), 'python');
const withVenv = (path) => [python(), '-m', 'venv', '--system-site-packages', '--without-pip', path];
const PIP = 'python -m pip install -q --no-build-isolation --no-index --no-cache-dir -e .';

function pythonProject() {
  return new Repository({
    '.gitignore': '*.egg-info\n__pycache__\n.pytest_cache\n',
    'pyproject.toml': '[project]\nname = "price"\nversion = "1"\n',
    'src/price/__init__.py': 'def half(n): return n // 2\n',
    'tests/test_price.py': 'import price\ndef test_even(): assert price.half(4) == 2\n',
  });
}

test.each([
  ['venv', withVenv, PIP, true],
  ['venv, outside the project,', withVenv, PIP, false],
  [
    'uv',
    (path) => [uv(), 'venv', '--system-site-packages', '--python', python(), path],
    `${uv()} pip install -q --offline --no-build-isolation -e .`,
    true,
  ],
])(
  'an environment of %s into which the suite installs the project',
  async (_maker, create, install, isInside) => {
    const project = pythonProject();
    const elsewhere = new Folder();
    const environment = (isInside ? project : elsewhere).path('.venv');
    const [program, ...args] = create(environment);
    execFileSync(program, args, { stdio: 'pipe' });
    // As uv and later Pythons do.
    (isInside ? project : elsewhere).write({ '.venv/.gitignore': '*\n' });
    const env = { VIRTUAL_ENV: environment, PATH: `${environment}/bin:${process.env.PATH}` };
    execFileSync('sh', ['-c', install], {
      cwd: project.root,
      env: { ...process.env, ...env },
      stdio: 'pipe',
    });
    await project.start('--test', inTheCopy(`${install} || exit 1`, 'python -m pytest -p no:cacheprovider'), {
      env,
    });

    project.edit('src/price/__init__.py', 'n // 2', '(n + 1) // 2');
    project.edit('tests/test_price.py', /$/, 'def test_odd(): assert price.half(3) == 2\n');
    const before = everythingIn(project, elsewhere);
    expect(await project.checks({ env })).toMatchObject({
      verdict: 'met',
      tests: { fixed: [{ name: 'test_odd' }] },
    });
    expect(everythingIn(project, elsewhere)).toEqual(before);
  },
);

test('pip may not install into a Python that is not copied', async () => {
  const log = new Folder();
  const project = await fixedWithNewTest(
    {},
    inTheCopy(`${python()} -m pip install --dry-run --no-index pip 2>${log.path('said')}`),
  );
  await project.checks();
  expect(log.read('said')).toContain('Could not find an activated virtualenv');
});

test.each([
  ['/home/a/shop', 'a.js', 'x="/home/a/shop/db" /home/a/shop', 'x="/c/home/a/shop/db" /c/home/a/shop'],
  ['/home/a/shop', 'a.js', 'file:///home/a/shop/db', 'file:///c/home/a/shop/db'],
  ['/home/a/shop', 'a.js', '/home/a/shop-2 /home/a/shopß /mnt/home/a/shop', undefined],
  ['/home/a/c++ (1)', '.env', '\ufeffA=/home/a/c++ (1)/x\r\n', '\ufeffA=/c/home/a/c++ (1)/x\r\n'],
  ['/home/a/shop', 'run', 'echo >/home/a/shop/x', 'echo >/c/home/a/shop/x'],
  ['/app', 'routes.js', "get('/app')", undefined],
  ['/app', '.env', 'DB=/app/db URL=http://host/app', 'DB=/c/app/db URL=http://host/app'],
])('in a project at %s, %s with %j', (top, name, text, rewritten = text) => {
  const relocation = new Relocation('/c', new Map([[top, top]]));
  expect(relocation.rewriteFile(`${top}/${name}`, Buffer.from(text)).toString()).toBe(rewritten);
});

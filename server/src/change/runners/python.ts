// pytest, unittest and Django. They report through the Python files of reporters/, which PYTHONPATH leads to.
// Where a script replaces that path, pytest's own JUnit XML stands in.
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import type { Host } from '../../base/host/host';
import { isWithin } from '../../base/store/paths';
import { commonGitFolderOf, isLinkedWorktree } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import { quoteForPosix } from '../../protocol/shell-word';
import { swapDoctests } from './doctests';
import type { JunitCase } from './junit';
import { fullName, type TestRecord, WHOLE_FILE } from './reporters/records';
import { foldersOf, hasFile, type PreparedRunner, prependTo, type Project, type Runner } from './runner';

const REPORT = 'pytest.xml';

const OF_PYTHON = [
  'pytest.ini',
  'conftest.py',
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'tox.ini',
  'manage.py',
];
const LACKS_PLUGIN = /No module named '?goalpost_records/;

const VIRTUAL_ENVIRONMENTS = ['.venv', 'venv'];

function isVirtualEnvironment(host: Host, folder: string): boolean {
  return host.statOf(join(folder, 'pyvenv.cfg')) !== undefined;
}

function packageFoldersOf(host: Host, environment: string): string[] {
  const versions = host.namesIn(join(environment, 'lib')).map((name) => join('lib', name));
  return [...versions, 'Lib'].map((folder) => join(environment, folder, 'site-packages'));
}

/** The folders that an editable install has put on Python's path. */
function editableFolders({ host }: Workspace, environment: string): string[] {
  const files = packageFoldersOf(host, environment).flatMap((site) =>
    host
      .namesIn(site)
      .filter((name) => name.endsWith('.pth'))
      .map((name) => join(site, name)),
  );
  return files
    .flatMap((file) => host.readBytes(file).toString().split(/\r?\n/))
    .filter((line) => isAbsolute(line));
}

/** The one that is active, or else the project's own. A worktree seldom has one, and uses its repository's. */
function virtualEnvironmentOf(project: Project): string | undefined {
  const { workspace, top } = project;
  const places = [...foldersOf(project), dirname(commonGitFolderOf(workspace, top))];
  const own = places.flatMap((place) => VIRTUAL_ENVIRONMENTS.map((name) => join(place, name)));
  return (
    workspace.host.variable('VIRTUAL_ENV') || own.find((each) => isVirtualEnvironment(workspace.host, each))
  );
}

/** Where the project's Python packages are imported from, as paths from its top. */
function pythonRootsOf(
  { workspace, top }: Project,
  environment: string | undefined,
  files: Iterable<string>,
): string[] {
  const { host } = workspace;
  const projects = [...files].filter((path) => /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg))$/.test(path));
  const byLayout = projects
    .map((path) => join(top, dirname(path)))
    .filter((project) => !/(?:^|[\\/])(?:tests?|examples?|docs)(?:$|[\\/])/.test(relative(top, project)))
    .map((project) => (host.statOf(join(project, 'src')) ? join(project, 'src') : project));

  const named = [
    ...(host
      .variable('PYTHONPATH')
      ?.split(delimiter)
      .filter((path) => isAbsolute(path)) ?? []),
    ...(environment ? editableFolders(workspace, environment) : []),
  ];
  const roots = [...named, ...byLayout].filter((root) => isWithin(root, top));
  return [...new Set(roots.map((root) => relative(top, root)))];
}

/** A class's name starts with its module's. The `file` is where the function is, which for an inherited test is elsewhere. */
function splitClassname({ file = '', classname }: JunitCase): { file: string; classes: string[] } {
  const module = file.replace(/\.py$/, '').replace(/[\\/]/g, '.');
  const parts = classname.split('.');
  if (`${classname}.`.startsWith(`${module}.`)) {
    return { file, classes: parts.slice(module.split('.').length) };
  }

  const firstClass = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const end = firstClass > 0 ? firstClass : parts.length;
  return { file: `${parts.slice(0, end).join('/')}.py`, classes: parts.slice(end) };
}

function recordOfPytest(testCase: JunitCase): TestRecord {
  const { classname, name, status, message } = testCase;
  // A file that could not be collected has no class. Nor has the entry of a run that was broken off.
  if (classname === '') {
    return { file: testCase.file ?? '', name: WHOLE_FILE, status: name ? status : 'skipped', message };
  }
  const { file, classes } = splitClassname(testCase);
  return { file, name: fullName([...classes, name]), status, message };
}

function namesPytest(project: Project): boolean {
  const { workspace, folder } = project;
  const isNamedIn = (name: string): boolean =>
    workspace.readFromDisk(join(folder, name))?.text.includes('pytest') === true;
  return (
    ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some((name) => hasFile(project, name)) ||
    OF_PYTHON.some(isNamedIn)
  );
}

function hasPytest({ workspace }: Project, environment: string | undefined): boolean {
  const { host } = workspace;
  if (environment === undefined) return host.isOnPath('pytest');
  const seesSystem = /site-packages = true/.test(
    workspace.readFromDisk(join(environment, 'pyvenv.cfg'))?.text ?? '',
  );
  return seesSystem || packageFoldersOf(host, environment).some((site) => host.statOf(join(site, 'pytest')));
}

function commandIn(project: Project): string {
  const environment = virtualEnvironmentOf(project);
  const python =
    environment !== undefined || project.workspace.host.isOnPath('python') ? 'python' : 'python3';
  if (namesPytest(project)) return `${python} -m pytest`;
  if (hasFile(project, 'manage.py')) return `${python} manage.py test`;
  if (hasPytest(project, environment)) return `${python} -m pytest`;

  // unittest looks only into folders that are packages.
  const folder = ['tests', 'test'].find(
    (name) => hasFile(project, name) && !hasFile(project, `${name}/__init__.py`),
  );
  return `${python} -m unittest${folder ? ` discover -s ${folder}` : ''}`;
}

function prepare(project: Project, files: readonly string[]): PreparedRunner {
  let usesJunit = false;
  const { workspace, top } = project;
  const { host } = workspace;
  const environment = virtualEnvironmentOf(project);
  const programs = environment ? [join(environment, process.platform === 'win32' ? 'Scripts' : 'bin')] : [];
  const roots = pythonRootsOf(project, environment, files);
  // An editable install leads to the work tree that it was made in.
  const rootsFor = (isInCopy: boolean): string[] =>
    isInCopy || isLinkedWorktree(workspace, top) ? roots.map((each) => join(top, each)) : [];
  return {
    installedOutside: environment && isVirtualEnvironment(host, environment) ? [environment] : [],
    variables: (isInCopy) => ({
      PATH: prependTo(host, 'PATH', programs, delimiter),
      PYTHONPATH: prependTo(host, 'PYTHONPATH', rootsFor(isInCopy), delimiter),
      PYTHONDONTWRITEBYTECODE: '1',
      // uv would otherwise install before each run.
      UV_NO_SYNC: '1',
      // Only a virtual environment is copied, so pip may change no other.
      ...(isInCopy && { PIP_REQUIRE_VIRTUALENV: '1' }),
      // Goalpost may itself be run by a test.
      PYTEST_CURRENT_TEST: undefined,
    }),
    reporting: (records): Record<string, string> => ({
      PYTHONPATH: records + delimiter,
      ...(usesJunit
        ? // Only the older family of the format names a test's file.
          {
            PYTEST_ADDOPTS: `--junitxml=${quoteForPosix(join(records, REPORT))} -o junit_family=xunit1 --continue-on-collection-errors `,
          }
        : { PYTEST_PLUGINS: 'goalpost_records,' }),
    }),
    mustRetry(output) {
      const isNews = !usesJunit && LACKS_PLUGIN.test(output);
      usesJunit ||= isNews;
      return isNews;
    },
    async read(reader, records) {
      if (host.statOf(join(records, REPORT))) await reader.readReport(join(records, REPORT), recordOfPytest);
    },
  };
}

export const python: Runner = {
  declaredCommand: (project) =>
    OF_PYTHON.some((name) => hasFile(project, name)) ? commandIn(project) : undefined,
  impliedCommand: (project, paths) =>
    paths.some((path) => /(?:^|\/)test_[^/]*\.py$|_test\.py$/.test(path)) ? commandIn(project) : undefined,
  namedIn: /\bpytest\b(?!.*--junit-?xml)/,

  testFiles: ['**/test_*.py'],
  settings: [
    '**/{pyproject.toml,setup.cfg,tox.ini,.coveragerc}',
    '**/{pytest,.pytest}.{ini,toml}',
    '**/{conftest,pytest,sitecustomize}.py',
  ],
  manifest: {
    name: 'pyproject.toml',
    testKeys: [
      ...['pytest', 'coverage', 'tox', 'poe'].map((key) => ['tool', key]),
      ['tool', 'pdm', 'scripts'],
      ['tool', 'hatch', 'envs'],
      ['project', 'entry-points', 'pytest11'],
    ],
    parse: async (text) => (await import('smol-toml')).parse(text),
    print: async (value) => (await import('smol-toml')).stringify(value),
  },
  dependencies: /(?:^|\/)(?:pyproject\.toml|requirements[^/]*\.txt)$/,
  caches: ['__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '.nox', 'htmlcov'],
  isEnvironment: isVirtualEnvironment,
  prepare,

  // A title may end in its parameters.
  declares: (line, title) =>
    /^\s*(?:async def|def|class) ([\p{L}\p{N}_]+)/u.exec(line)?.[1] ===
    title
      .replace(/\[.*\]$/s, '')
      .split('.')
      .at(-1),
  swapTests: (path, code, tests) => (path.endsWith('.py') ? swapDoctests(code, tests) : undefined),
  withinSource: /^[ \t]*>>> .*(?:\r?\n(?![ \t]*(?:$|\r|>>> |"""|'''|```)).*)*/gm,
};

// The environment that a suite runs in: our reporters, and what keeps a run from changing the user's set-up.
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Host } from '../base/host/host';
import { ancestors, isWithin } from '../base/store/paths';
import { commonGitFolderOf } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { pytestOptions } from './runners/pytest';
import { RECORDS_VARIABLE, RESTORE_VARIABLE } from './runners/reporters/records';

const VIRTUAL_ENVIRONMENTS = ['.venv', 'venv'];

const QUIET_AND_HARMLESS = {
  // Runners then neither watch nor write snapshots.
  CI: 'true',
  PYTHONDONTWRITEBYTECODE: '1',
  // These two would otherwise install, and point the user's environment at the copy.
  UV_NO_SYNC: '1',
  pnpm_config_verify_deps_before_run: 'false',
  // Goalpost may itself be run by a test.
  NODE_TEST_CONTEXT: undefined,
  PYTEST_CURRENT_TEST: undefined,
};

export function isVirtualEnvironment(host: Host, folder: string): boolean {
  return host.statOf(join(folder, 'pyvenv.cfg')) !== undefined;
}

/** The one that is active, or else the project's own. A worktree seldom has one, and uses its repository's. */
export function virtualEnvironmentOf(workspace: Workspace, top: string, folder: string): string | undefined {
  const { host } = workspace;
  const places = [
    ...ancestors(folder).filter((above) => isWithin(above, top)),
    dirname(commonGitFolderOf(workspace, top)),
  ];
  const own = places.flatMap((place) => VIRTUAL_ENVIRONMENTS.map((name) => join(place, name)));
  return host.variable('VIRTUAL_ENV') || own.find((each) => isVirtualEnvironment(host, each));
}

/** The folders that an editable install has put on Python's path. */
function editableFolders({ host }: Workspace, environment: string): string[] {
  const versions = host.namesIn(join(environment, 'lib')).map((name) => join('lib', name));
  const sites = [...versions, 'Lib'].map((folder) => join(environment, folder, 'site-packages'));
  const files = sites.flatMap((site) =>
    host
      .namesIn(site)
      .filter((name) => name.endsWith('.pth'))
      .map((name) => join(site, name)),
  );
  return files
    .flatMap((file) => host.readBytes(file).toString().split(/\r?\n/))
    .filter((line) => isAbsolute(line));
}

/** Where the project's Python packages are imported from, as paths from its top. */
export function pythonRootsOf(
  workspace: Workspace,
  top: string,
  folder: string,
  files: Iterable<string>,
): string[] {
  const { host } = workspace;
  const projects = [...files].filter((path) => /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg))$/.test(path));
  const byLayout = projects
    .map((path) => join(top, dirname(path)))
    .filter((project) => !/(?:^|[\\/])(?:tests?|examples?|docs)(?:$|[\\/])/.test(relative(top, project)))
    .map((project) => (host.statOf(join(project, 'src')) ? join(project, 'src') : project));

  const environment = virtualEnvironmentOf(workspace, top, folder);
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

/** `extraDestination` is for a script that names a reporter of its own, and no place for it to write. */
function nodeOptions(host: Host, extraDestination: boolean): string {
  const runners = join(host.programFolder(), 'runners');
  const toOutput = '--test-reporter-destination=stdout';
  return [
    `--require ${JSON.stringify(join(runners, 'preload.js'))}`,
    `--test-reporter=${pathToFileURL(join(runners, 'node-test.mjs')).href} ${toOutput}`,
    extraDestination ? toOutput : `--test-reporter=spec ${toOutput}`,
  ].join(' ');
}

export interface SuiteEnvironment {
  /** Where our reporters write. Undefined where the command writes a report of its own. */
  reportTo: { records: string; pytestReport: string } | undefined;
  virtualEnvironment: string | undefined;
  /** To put first on Python's path. */
  pythonRoots: readonly string[];
  extraDestination: boolean;
}

/** A variable's value, with ours before the user's. */
function prepend(host: Host, name: string, ours: readonly string[], separator: string): string | undefined {
  return [...ours, host.variable(name)].filter(Boolean).join(separator) || undefined;
}

function reportingVariables(host: Host, { reportTo, extraDestination }: SuiteEnvironment): NodeJS.ProcessEnv {
  if (!reportTo) return {};
  const options = {
    NODE_OPTIONS: prepend(host, 'NODE_OPTIONS', [nodeOptions(host, extraDestination)], ' '),
    PYTEST_ADDOPTS: prepend(host, 'PYTEST_ADDOPTS', [pytestOptions(reportTo.pytestReport)], ' '),
  };
  const usersOwn = Object.keys(options).map((name) => [name, host.variable(name) ?? null]);
  return {
    ...options,
    [RECORDS_VARIABLE]: reportTo.records,
    [RESTORE_VARIABLE]: JSON.stringify(Object.fromEntries(usersOwn)),
  };
}

export function environmentFor(host: Host, suite: SuiteEnvironment): NodeJS.ProcessEnv {
  const { virtualEnvironment, pythonRoots } = suite;
  const programs =
    virtualEnvironment && join(virtualEnvironment, process.platform === 'win32' ? 'Scripts' : 'bin');
  return {
    ...QUIET_AND_HARMLESS,
    ...reportingVariables(host, suite),
    PATH: prepend(host, 'PATH', programs ? [programs] : [], delimiter),
    PYTHONPATH: prepend(host, 'PYTHONPATH', pythonRoots, delimiter),
  };
}

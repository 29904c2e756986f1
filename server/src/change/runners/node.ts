// node:test, Jest, Vitest and Mocha. Each reports through a file of reporters/, which NODE_OPTIONS loads.
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MIB } from '../../base/json/limits';
import { type JsonObject, objectOf, prettyJson, stringOf } from '../../base/json/values';
import { ancestors, isWithin } from '../../base/store/paths';
import { quoteForPosix } from '../../protocol/shell-word';
import { foldersOf, hasFile, type PreparedRunner, type Project, type Runner, type Shim } from './runner';

const LOCK_FILES = [
  ['pnpm-lock.yaml', 'pnpm test'],
  ['yarn.lock', 'yarn test'],
  ['bun.lock', 'bun run test'],
] as const;

/** Node's complaint about a script that names one reporter, once we have added ours. */
const LACKS_DESTINATION = /must match the number of specified '--test-reporter-destination'/;

function scriptsIn({ workspace, folder }: Project): JsonObject {
  return objectOf(objectOf(workspace.readFromDisk(join(folder, 'package.json'))?.value).scripts);
}

function packageCommand(project: Project): string | undefined {
  const script = stringOf(scriptsIn(project).test);
  // That is what `npm init` writes.
  if (!script || script.includes('no test specified')) return undefined;

  const manager = LOCK_FILES.find(([name]) =>
    foldersOf(project).some((folder) => hasFile({ ...project, folder }, name)),
  );
  return manager?.[1] ?? 'npm test';
}

/** Before version 18, Node has no such options. */
const LACKS_REPORTERS = /--test-reporter\S* is not allowed in NODE_OPTIONS/;

/** How node:test is asked to report. `extra destination` is for a script that names a reporter, and no place for it to write. */
type Reporters = 'usual' | 'extra destination' | 'none';

function nodeOptions(folder: string, reporters: Reporters): string {
  const toOutput = '--test-reporter-destination=stdout';
  const ours = `--test-reporter=${pathToFileURL(join(folder, 'node-test.mjs')).href} ${toOutput}`;
  const options = {
    usual: `${ours} --test-reporter=spec ${toOutput} `,
    'extra destination': `${ours} ${toOutput} `,
    none: '',
  };
  return `--require ${JSON.stringify(join(folder, 'preload.cjs').replaceAll(sep, '/'))} ${options[reporters]}`;
}

/** For a script that sets NODE_OPTIONS. It puts ours back, and runs the next `node` on the path. */
function nodeShim(options: string): Shim {
  const posix = `ours=${quoteForPosix(options)}
case "$NODE_OPTIONS " in *"$ours"*) ;; *) export NODE_OPTIONS="$ours$NODE_OPTIONS" ;; esac
next=$(PATH=\${PATH#*"\${0%/*}":} command -v node) && exec "$next" "$@"
exit 127`;
  return { posix };
}

function setsNodeOptions({ workspace, top }: Project, files: readonly string[]): boolean {
  const scripts = files.filter((path) => /(?:^|\/)(?:package\.json|Makefile)$|\.sh$/.test(path));
  return scripts.some((path) =>
    workspace.host.readDocument(join(top, path), MIB)?.text.includes('NODE_OPTIONS='),
  );
}

/** Yarn's Plug'n'Play names each package's archive in its global cache. */
function yarnCachesOf({ workspace: { host }, ...project }: Project, folders: readonly string[]): string[] {
  const maps = folders.filter((folder) => host.statOf(join(folder, '.pnp.cjs')));
  const caches = maps.flatMap((folder) => {
    const named = host
      .readBytes(join(folder, '.pnp.cjs'))
      .toString()
      .matchAll(/"(\.\.\/[^"]+)\/[^"/]+\.zip\//g);
    return [...named].map(([, path = '']) => resolve(folder, path));
  });
  return [...new Set(caches)].filter((cache) => !isWithin(cache, project.top));
}

function prepare(project: Project, files: readonly string[]): PreparedRunner {
  const { host } = project.workspace;
  const needsShim = project.command?.includes('NODE_OPTIONS=') === true || setsNodeOptions(project, files);
  let reporters: Reporters = 'usual';
  return {
    // A worktree inside its repository finds packages above itself.
    installedOutside: ancestors(dirname(project.top))
      .map((above) => join(above, 'node_modules'))
      .filter((path) => host.statOf(path)),
    sharedStores: yarnCachesOf(project, foldersOf(project)),
    variables: () => ({
      // pnpm would otherwise install in the copy.
      pnpm_config_verify_deps_before_run: 'false',
      // Goalpost may itself be run by a test.
      NODE_TEST_CONTEXT: undefined,
      // An editor sets that to run Goalpost. With it, the project's own Electron would start as Node.
      ELECTRON_RUN_AS_NODE: undefined,
      // No cache may answer for a test.
      TURBO_FORCE: 'true',
      NX_SKIP_NX_CACHE: 'true',
      NX_DAEMON: 'false',
    }),
    reporting: (folder) => ({ NODE_OPTIONS: nodeOptions(folder, reporters) }),
    shims: (folder): Record<string, Shim> =>
      needsShim ? { node: nodeShim(nodeOptions(folder, reporters)) } : {},
    mustRetry(output) {
      if (reporters !== 'usual') return false;
      if (LACKS_DESTINATION.test(output)) reporters = 'extra destination';
      if (LACKS_REPORTERS.test(output)) reporters = 'none';
      return reporters !== 'usual';
    },
  };
}

export const node: Runner = {
  declaredCommand: packageCommand,
  impliedCommand: (_project, paths) =>
    paths.some((path) => /(?:\.test|(?:^|\/)test\/.*)\.[cm]?js$/.test(path)) ? 'node --test' : undefined,

  settings: [
    '**/{package.json,.npmrc,.mocharc*,.c8rc*,.nycrc*}',
    '**/{jest,vitest}.{config,setup,workspace}.*',
    '**/{vite.config,setupTests}.*',
  ],
  manifest: {
    name: 'package.json',
    testKeys: ['scripts', 'jest', 'mocha', 'vitest', 'ava', 'tap', 'c8', 'nyc'].map((key) => [key]),
    parse: (text) => JSON.parse(text) as JsonObject,
    print: prettyJson,
  },
  dependencies: /(?:^|\/)package\.json$/,
  installedIn: /(?:^|\/)(?:node_modules|\.yarn(?:\/[^/]+)?|\.pnp\.[^/]+)$/,
  caches: ['.nyc_output', '.vite', '.vite-temp'],
  prepare,

  declares: (line, title) => ['"', "'", '`'].some((quote) => line.includes(quote + title + quote)),
  swapTests(path, code, tests) {
    if (!/\.[cm]?[jt]sx?$/.test(path)) return undefined;
    const block = /^if \(import\.meta\.vitest\) \{$[^]*?^\}\r?\n?/m;
    return code.replace(block, '') + (block.exec(tests)?.[0] ?? '');
  },
  withinSource: /import\.meta\.vitest[^]*/g,
};

// node:test, Jest, Vitest and Mocha. Each reports through a file of reporters/, which NODE_OPTIONS loads.
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Host } from '../../base/host/host';
import { type JsonObject, objectOf, prettyJson, stringOf, stringsOf } from '../../base/json/values';
import { ancestors, isWithin } from '../../base/store/paths';
import { foldersOf, hasFile, type PreparedRunner, type Project, type Runner } from './runner';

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

function prepare(project: Project): PreparedRunner {
  const { host } = project.workspace;
  let extraDestination = false;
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
    }),
    reporting: () => ({ NODE_OPTIONS: nodeOptions(host, extraDestination) }),
    mustRetry(output) {
      const isNews = !extraDestination && LACKS_DESTINATION.test(output);
      extraDestination ||= isNews;
      return isNews;
    },
    read: (reader, records) => reader.readRecords(records),
  };
}

export const node: Runner = {
  declaredCommand: packageCommand,
  impliedCommand: (_project, paths) =>
    paths.some((path) => /(?:\.test|(?:^|\/)test\/.*)\.[cm]?js$/.test(path)) ? 'node --test' : undefined,
  scriptsOf: (project) => stringsOf(['pretest', 'test', 'posttest'].map((name) => scriptsIn(project)[name])),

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
  withinSource: /import\.meta\.vitest[^]*/g,
};

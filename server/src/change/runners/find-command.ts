// A project's own test command, from the files that it has.
import { join } from 'node:path';
import { objectOf, stringOf, type JsonObject } from '../../base/json/values';
import { ancestors, isWithin } from '../../base/store/paths';
import type { Workspace } from '../../base/store/workspace';
import type { CodeFiles } from '../code-listing';
import { virtualEnvironmentOf } from '../environment';

export interface TestCommand {
  command: string;
  /** Where it runs. */
  folder: string;
}

const LOCK_FILES = [
  ['pnpm-lock.yaml', 'pnpm test'],
  ['yarn.lock', 'yarn test'],
  ['bun.lock', 'bun run test'],
] as const;

const OF_PYTEST = ['pytest.ini', 'conftest.py', 'pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini'];

/** The scripts of the package in a folder. */
export function scriptsIn(workspace: Workspace, folder: string): JsonObject {
  return objectOf(objectOf(workspace.readFromDisk(join(folder, 'package.json'))?.value).scripts);
}

function packageCommand(workspace: Workspace, top: string, folder: string): string | undefined {
  const script = stringOf(scriptsIn(workspace, folder).test);
  // That is what `npm init` writes.
  if (!script || script.includes('no test specified')) return undefined;
  const above = ancestors(folder).filter((each) => isWithin(each, top));
  const manager = LOCK_FILES.find(([name]) => above.some((each) => workspace.host.statOf(join(each, name))));
  return manager?.[1] ?? 'npm test';
}

function pytestCommand(workspace: Workspace, top: string, folder: string): string {
  const hasPython =
    virtualEnvironmentOf(workspace, top, folder) !== undefined || workspace.host.isOnPath('python');
  return `${hasPython ? 'python' : 'python3'} -m pytest`;
}

/** By a file that says how the project is built. */
function declaredCommand(workspace: Workspace, top: string, folder: string): string | undefined {
  const has = (name: string): boolean => workspace.host.statOf(join(folder, name)) !== undefined;
  const ofPackage = packageCommand(workspace, top, folder);
  if (ofPackage) return ofPackage;
  if (OF_PYTEST.some(has)) return pytestCommand(workspace, top, folder);
  if (has('go.mod')) return 'go test ./...';
  if (has('Cargo.toml')) return 'cargo test';
  return /^test\s*:/m.test(workspace.readFromDisk(join(folder, 'Makefile'))?.text ?? '')
    ? 'make test'
    : undefined;
}

/** By the names of the tests themselves. */
function impliedCommand(
  workspace: Workspace,
  top: string,
  folder: string,
  code: CodeFiles,
): string | undefined {
  const below = [...code.keys()].filter((path) => isWithin(join(top, path), folder));
  if (below.some((path) => /(?:^|\/)test_[^/]*\.py$|_test\.py$/.test(path))) {
    return pytestCommand(workspace, top, folder);
  }
  return below.some((path) => /(?:\.test|(?:^|\/)test\/.*)\.[cm]?js$/.test(path)) ? 'node --test' : undefined;
}

/** That of the working folder, or of the nearest above it that has one. */
export function findTestCommand(
  workspace: Workspace,
  top: string,
  cwd: string,
  code: CodeFiles,
): TestCommand | undefined {
  for (const folder of ancestors(cwd).filter((each) => isWithin(each, top))) {
    const command = declaredCommand(workspace, top, folder);
    if (command) return { command, folder };
  }
  const command = impliedCommand(workspace, top, cwd, code);
  return command === undefined ? undefined : { command, folder: cwd };
}

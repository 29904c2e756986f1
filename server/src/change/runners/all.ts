// The list of runners, and a project's own test command.
import { join } from 'node:path';
import type { Host } from '../../base/host/host';
import { isWithin } from '../../base/store/paths';
import type { CodeFiles } from '../code-listing';
import { cargo } from './cargo';
import { go } from './go';
import { node } from './node';
import { python } from './python';
import { foldersOf, prependTo, type Project, type Runner } from './runner';

/** It only finds a command. Whatever runner it starts reports as usual. */
const make: Runner = {
  declaredCommand: ({ workspace, folder }) =>
    /^test\s*:/m.test(workspace.readFromDisk(join(folder, 'Makefile'))?.text ?? '') ? 'make test' : undefined,
};

/** It reports through JUnit XML. */
const gradle: Runner = {
  declaredCommand: () => undefined,
  prepare: ({ workspace: { host } }, files) =>
    files.some((path) => /\.gradle(?:\.kts)?$/.test(path))
      ? {
          variables: () => ({
            GRADLE_OPTS: prependTo(host, 'GRADLE_OPTS', ['-Dorg.gradle.caching=false'], ' '),
          }),
        }
      : undefined,
};

export const RUNNERS: readonly Runner[] = [node, python, go, cargo, make, gradle];

export interface TestCommand {
  command: string;
  /** Where it runs. */
  folder: string;
}

/** That of the project's folder, or of the nearest above it that has one. */
export function findTestCommand(project: Project, code: CodeFiles): TestCommand | undefined {
  for (const folder of foldersOf(project)) {
    const command = RUNNERS.map((runner) => runner.declaredCommand({ ...project, folder })).find(Boolean);
    if (command) return { command, folder };
  }

  const { top, folder } = project;
  const below = [...code.keys()].filter((path) => isWithin(join(top, path), folder));
  // A project in any language may have JavaScript among its tests, so the others come before Node.
  const command = RUNNERS.map((runner) => runner.impliedCommand?.(project, below)).findLast(Boolean);
  return command === undefined ? undefined : { command, folder };
}

export function isEnvironment(host: Host, folder: string): boolean {
  return RUNNERS.some((runner) => runner.isEnvironment?.(host, folder));
}

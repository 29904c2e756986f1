// How a project runs its tests: as it says in its config, or as its files imply.
import { join, posix, relative, resolve, sep } from 'node:path';
import { JsonDocument } from '../base/json/document';
import { withoutCodeSpan } from '../base/shell/code-span';
import { overlayWorkspace } from '../base/store/overlay';
import { ancestors, isWithin } from '../base/store/paths';
import { projectSettingsIn } from '../base/store/settings';
import { Refusal, requireText } from '../protocol/refusal';
import { type CodeFiles, differingNames } from './code-listing';
import type { Contents } from './contents';
import { findTestCommand, isEnvironment, type TestCommand } from './runners/all';
import { foldersOf, type Project } from './runners/runner';
import { DEFAULT_TEST_FILES } from './test-files';

export interface ProjectSuite extends TestCommand {
  /** JUnit XML that the command writes, from the folder that it runs in. */
  report: string | undefined;
}

export function findSuite(project: Project, code: CodeFiles): ProjectSuite | undefined {
  const { tests = {}, folder } = projectSettingsIn(project.workspace, project.top, project.folder);
  const found =
    tests.command === undefined ? findTestCommand(project, code) : { command: tests.command, folder };
  if (!found) return undefined;

  const report = tests.report && relative(found.folder, resolve(folder, tests.report)).replaceAll(sep, '/');
  return { ...found, report };
}

/** A command that was typed. It runs where it was typed. */
export function requireSuite({ workspace, top, folder }: Project, given: string): ProjectSuite {
  const command = withoutCodeSpan(requireText(given, 'The test command'));
  const namesProject = (word: string): boolean =>
    isWithin(word, top) && !ancestors(word).some((above) => isEnvironment(workspace.host, above));
  if (command.split(/[\s'"=:]+/).some(namesProject)) {
    throw new Refusal(
      `The test command also runs in a copy and in other clones, so it must not name ${top}. Use relative paths.`,
    );
  }

  // An editor shows the project's own command, and hands it back.
  const settings = projectSettingsIn(workspace, top, folder);
  const isProjects = settings.folder === folder && (settings.tests?.command ?? command) === command;
  return { command, folder, report: isProjects ? settings.tests?.report : undefined };
}

export function testPatternsOf({ workspace, top, folder }: Project): string[] {
  return [DEFAULT_TEST_FILES, ...(projectSettingsIn(workspace, top, folder).tests?.files ?? [])];
}

export function knownFailuresOf({ workspace, top, folder }: Project): string[] {
  return projectSettingsIn(workspace, top, folder).tests?.knownFailures ?? [];
}

/** The project as some other code has it, as far as the files that say how its tests run. */
export async function projectAsIn(contents: Contents, code: CodeFiles, folder: string): Promise<Project> {
  const { workspace, top, now } = contents;
  const folders = foldersOf({ workspace, top, folder });
  const prefixes = new Set(folders.map((each) => relative(top, each).replaceAll(sep, '/') || '.'));
  const differing = differingNames(code, now).filter((path) => prefixes.has(posix.dirname(path)));

  const texts = new Map<string, JsonDocument>();
  for (const path of differing.filter((each) => code.has(each))) {
    texts.set(join(top, path), new JsonDocument(await contents.textIn(code, path)));
  }
  const added = new Set(differing.filter((path) => !code.has(path)).map((path) => join(top, path)));
  const paths = folders
    .flatMap((each) => workspace.host.namesIn(each).map((name) => join(each, name)))
    .filter((path) => !added.has(path));
  return { workspace: overlayWorkspace(workspace, texts, { folder: top, paths }), top, folder };
}

// A command check sees only an exit code. So the person is told where the agent has changed what the command runs.
import { join, relative, sep } from 'node:path';
import { Contents } from '../change/contents';
import { findScripts } from '../change/scripts';
import { DEFAULT_TEST_FILES, isRunnerSetting, matcherFor } from '../change/test-files';
import { commandFolder, workTreeFor } from '../goal/checks/command-folder';
import { methodOf } from '../goal/checks/verify';
import { type Goal, writtenChecksOf } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { evidenceFor, kindOf } from '../goal/kind';
import { listed } from '../protocol/text';
import type { Authorship } from './authorship';

export async function reportChangedScripts(
  authorship: Authorship,
  topic: GoalFolder,
  goal: Goal,
): Promise<string[]> {
  const methods = writtenChecksOf(goal).map(({ verify }) => methodOf(verify));
  const commands = methods.flatMap((method) => (method.kind === 'command' ? method.command : []));
  const top = workTreeFor(topic);
  if (commands.length === 0 || top === undefined) return [];
  const code = (await evidenceFor(topic, goal).observe()).files('code');
  if (!code) return [];

  const contents = new Contents(topic.workspace, top, code);
  const scripts = new Set<string>();
  for (const command of commands) {
    for (const path of await findScripts(contents, code, commandFolder(topic, goal), command)) {
      scripts.add(path);
    }
  }

  // A goal that pins its tests tells of those itself.
  const isTestFile = kindOf(topic, goal).impliedCheck
    ? (): boolean => false
    : matcherFor([DEFAULT_TEST_FILES]);
  const manifest = relative(top, join(commandFolder(topic, goal), 'package.json')).replaceAll(sep, '/');
  const decidesChecks = (path: string): boolean =>
    scripts.has(path) || path === manifest || isRunnerSetting(path) || isTestFile(path);
  const changed = [...code.keys()].filter(
    (path) => decidesChecks(path) && authorship.isOurs(join(top, path)),
  );
  if (changed.length === 0) return [];
  return [
    `${topic.name}: the agent changed what its commands run, and an exit code does not show how: ${listed(changed)}`,
  ];
}

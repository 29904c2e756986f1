// Which files the next hook looks at, to learn without the engine that nothing has changed.
import { join } from 'node:path';
import { fileRevisionText } from '../base/host/hook-io';
import { SETTINGS_NAME } from '../base/store/layout';
import { workTreeOf } from '../base/store/repository';
import { harnessConfigPath } from '../base/store/settings';
import type { Discovery, Workspace } from '../base/store/workspace';
import type { GoalFolder } from '../goal/goal-folder';
import { findingsIn } from '../goal/kind';
import { consentPlaceOf } from '../goal/proof/consent';
import { planPathsOf } from './holds';
import type { Watch } from './quick-answers';

/** Watching more than these would cost more than starting Node does. */
const MOST_FOLDERS = 300;
const MOST_FINDINGS = 500;

function withRevisions(paths: readonly string[]): Watch['revisions'] {
  return [...new Set(paths)].map((path) => [path, fileRevisionText(path)]);
}

function ownFilesOf(topic: GoalFolder): string[] {
  const { workspace, folder, paths } = topic;
  const withContents = (records: string): string[] => [
    records,
    ...workspace.files.list(records).map((name) => join(records, name)),
  ];
  return [
    folder,
    paths.goal,
    paths.findings,
    ...planPathsOf(topic),
    consentPlaceOf(topic, topic.saved).path,
    ...[harnessConfigPath(workspace, folder) ?? []].flat(),
    ...withContents(paths.goals),
    ...withContents(paths.proofs),
  ];
}

/** Take it before anything is checked, so that a change made meanwhile is looked at next time. */
export function startWatch(
  workspace: Workspace,
  root: string,
  topics: readonly GoalFolder[],
  { folders, candidates }: Discovery,
): Watch {
  const findings = topics.flatMap(
    (topic) =>
      findingsIn(topic)
        ?.files()
        .map(({ path }) => path) ?? [],
  );
  const partial = findings.length > MOST_FINDINGS;
  const shallowest = folders.toSorted((a, b) => a.length - b.length).slice(0, MOST_FOLDERS);
  const paths = [...shallowest, ...candidates, ...topics.flatMap(ownFilesOf), ...(partial ? [] : findings)];
  return {
    revisions: withRevisions([...paths, join(root, SETTINGS_NAME)]),
    partial,
    tree: workTreeOf(workspace, root),
  };
}

/** `checked` is the files that turned out to be ours. */
export function withFiles(watch: Watch, checked: readonly string[]): Watch {
  return { ...watch, revisions: [...new Map([...withRevisions(checked), ...watch.revisions])] };
}

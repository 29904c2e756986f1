// Holds a write to its preview: the token differs once anything that the preview read has changed.
import { join } from 'node:path';
import { sha256 } from '../base/json/canonical';
import { harnessConfigPath } from '../base/store/settings';
import type { GoalFolder } from './goal-folder';
import { findingsIn, kindOf } from './kind';

/** Fingerprints of everything that an operation on a topic reads, to hold a commit to its preview. */
function inputHashes(topic: GoalFolder): string[] {
  const { workspace, folder, paths, savedText } = topic;
  const { files, host } = workspace;
  const records = [
    ...files.list(paths.goals).map((name) => join(paths.goals, name)),
    ...[harnessConfigPath(workspace, folder) ?? []].flat(),
  ];
  const revisions = [
    ...records.map((path) => `${path} ${host.fileRevisionOf(path)}`),
    ...(findingsIn(topic)?.files() ?? []).map(({ path, fileRevision }) => `${path} ${fileRevision}`),
  ];
  const planPath = topic.saved && kindOf(topic, topic.saved).steps?.pathOf(topic, topic.saved);
  const plan = planPath && (files.unsaved(planPath) ?? workspace.readFromDisk(planPath))?.text;
  return [
    [(files.unsaved(paths.goal) ?? savedText)?.source, plan, ...revisions].join('\n'),
    savedText?.source ?? '',
  ].map(sha256);
}

export function previewTokenOf(topic: GoalFolder): string {
  return inputHashes(topic).join(' ');
}

export function matchesPreview(topic: GoalFolder, previewToken: string): boolean {
  const [inputs, saved] = previewToken.split(' ');
  const [inputsNow, savedNow] = inputHashes(topic);
  // Auto-save may write the previewed text to disk, which changes nothing that was shown.
  return inputs === inputsNow && (saved === savedNow || !topic.workspace.files.unsaved(topic.paths.goal));
}

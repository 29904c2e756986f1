// Holds a write to its preview: the token differs once anything that the preview read has changed.
import { join } from 'node:path';
import { sha256 } from '../base/json/canonical';
import type { Topic } from '../kinds/research/topic';

/** Fingerprints of everything that an operation on a topic reads, to hold a commit to its preview. */
function inputHashes({
  workspace: { files, host },
  paths,
  config,
  entries = [],
  savedText,
}: Topic): string[] {
  const records = [
    ...files.list(paths.goals).map((name) => join(paths.goals, name)),
    ...(config ? [config.path] : []),
  ];
  const revisions = [
    ...records.map((path) => `${path} ${host.fileRevisionOf(path)}`),
    ...entries.map(({ name, fileRevision }) => `${name} ${fileRevision}`),
  ];
  return [
    [(files.unsaved(paths.goal) ?? savedText)?.source, ...revisions].join('\n'),
    savedText?.source ?? '',
  ].map(sha256);
}

export function previewTokenOf(topic: Topic): string {
  return inputHashes(topic).join(' ');
}

export function matchesPreview(topic: Topic, previewToken: string): boolean {
  const [inputs, saved] = previewToken.split(' ');
  const [inputsNow, savedNow] = inputHashes(topic);
  // Auto-save may write the previewed text to disk, which changes nothing that was shown.
  return inputs === inputsNow && (saved === savedNow || !topic.workspace.files.unsaved(topic.paths.goal));
}

import { join } from 'node:path';
import { sha256 } from '../json/canonical';
import type { Topic } from './topic';

/** Fingerprints of everything that an operation on a topic reads, to hold a commit to its preview. */
function fingerprints({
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
  const stamps = [
    ...records.map((path) => `${path} ${host.stampOf(path)}`),
    ...entries.map(({ name, stamp }) => `${name} ${stamp}`),
  ];
  return [
    [(files.unsaved(paths.goal) ?? savedText)?.source, ...stamps].join('\n'),
    savedText?.source ?? '',
  ].map(sha256);
}

export function basisOf(topic: Topic): string {
  return fingerprints(topic).join(' ');
}

export function stillHolds(topic: Topic, basis: string): boolean {
  const [[inputs, saved], [inputsNow, savedNow]] = [basis.split(' '), fingerprints(topic)];
  // Auto-save may write the previewed text to disk, which changes nothing that was shown.
  return inputs === inputsNow && (saved === savedNow || !topic.workspace.files.unsaved(topic.paths.goal));
}

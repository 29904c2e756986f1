import { join } from 'node:path';
import { sha256 } from '../json/canonical';
import { namesIn, readDocument, stampOf, statOf } from './disk';
import type { Topic } from './topic';

/** A fingerprint of everything that an operation on a topic reads, to hold a commit to its preview. */
export function basisOf({ workspace, paths, config, index }: Topic): string {
  const records = [
    ...namesIn(paths.goals).map((name) => join(paths.goals, name)),
    ...(config ? [config.path] : []),
  ];
  const stamps = [
    ...records.map((path) => `${path} ${stampOf(statOf(path))}`),
    ...(index.entries ?? []).map(({ name, stamp }) => `${name} ${stamp}`),
  ];
  return `${sha256([workspace.files.peek(paths.goal)?.source, ...stamps].join('\n'))} ${sha256(readDocument(paths.goal)?.source ?? '')}`;
}

export function stillHolds(topic: Topic, basis: string): boolean {
  const [[inputs, saved], [inputsNow, savedNow]] = [basis.split(' '), basisOf(topic).split(' ')];
  // Auto-save may write the previewed text to disk, which changes nothing that was shown.
  return inputs === inputsNow && (saved === savedNow || !topic.workspace.files.unsaved(topic.paths.goal));
}

// Which files the next hook looks at, to learn without the engine that nothing has changed.
import { join } from 'node:path';
import { fileRevisionText } from '../host/hook-io';
import type { Topic } from '../research/topic';
import type { Discovery, Workspace } from '../store/workspace';
import { sessionFile, type GuardEvent } from './events';
import { WATCH_FILE, type Watch } from './quick-answers';

/** Watching more than these would cost more than starting Node does. */
const MOST_FOLDERS = 300;
const MOST_FINDINGS = 500;

function withRevisions(paths: readonly string[]): Watch['marks'] {
  return [...new Set(paths)].map((path) => [path, fileRevisionText(path)]);
}

function ownFilesOf({ workspace, folder, paths, config }: Topic): string[] {
  const withContents = (records: string): string[] => [
    records,
    ...workspace.files.list(records).map((name) => join(records, name)),
  ];
  return [
    folder,
    paths.goal,
    paths.findings,
    ...(config ? [config.path] : []),
    ...withContents(paths.goals),
    ...withContents(paths.proofs),
  ];
}

/** Take it before anything is checked, so that a change made meanwhile is looked at next time. */
export function startWatch(topics: readonly Topic[], { folders, candidates }: Discovery): Watch {
  const findings = topics.flatMap((topic) => topic.entries?.map((entry) => topic.pathOf(entry)) ?? []);
  const partial = findings.length > MOST_FINDINGS;
  const shallowest = folders.toSorted((a, b) => a.length - b.length).slice(0, MOST_FOLDERS);
  const paths = [...shallowest, ...candidates, ...topics.flatMap(ownFilesOf), ...(partial ? [] : findings)];
  return { marks: withRevisions(paths), partial };
}

/** `checked` is the files that turned out to be ours. */
export function saveWatch(
  { host }: Workspace,
  event: GuardEvent,
  { marks, partial }: Watch,
  checked: readonly string[],
): void {
  const watch: Watch = { marks: [...new Map([...withRevisions(checked), ...marks])], partial };
  host.save(sessionFile(event, WATCH_FILE), JSON.stringify(watch));
}

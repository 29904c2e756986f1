// The changes that several operations share: a members file with its mirror, a snapshot, a log line.
import type { Corpus, Membership } from '../goal/corpus';
import type { Goal } from '../goal/goal';
import { mirrored, type Mirror } from '../goal/index-mirror';
import { appendedLog, type LogEvent } from '../goal/log';
import { membersText, readMembership } from '../goal/members-file';
import { writing, type Change } from '../workspace/commit';
import { isWithin } from '../workspace/layout';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import { requireCorpus } from './require';

export interface Recording {
  changes: Change[];
  warnings: string[];
}

/** The harness reads the disk, so a record must not rest on text that is only in an editor. */
export function refuseUnsavedInputs({ workspace: { files }, paths, config }: Topic): void {
  const isInput = (path: string): boolean =>
    isWithin(path, paths.findings) ||
    isWithin(path, paths.goals) ||
    path === paths.index ||
    path === config?.path;
  const unsaved = [...files.open.keys()].find((path) => files.unsaved(path) && isInput(path));
  if (unsaved) throw new Refusal(`${paths.shown(unsaved)} has unsaved changes. Save or revert it first.`);
}

function mirrorsOf(
  topic: Topic,
  corpus: Corpus,
  version: string,
  membership: Membership,
): Map<string, Mirror> {
  const mirrors = new Map<string, Mirror>();
  for (const each of [...new Set([...topic.recorded, version])].sort()) {
    const file = each === version ? undefined : topic.workspace.files.peek(topic.paths.members(each));
    const { members, stale } = file ? readMembership(file) : membership;
    for (const [field, ids] of [
      ['goal_versions', members],
      ['stale_in', stale],
    ] as const) {
      for (const id of new Set(ids.map((name) => corpus.currentId(name)))) {
        const mirror = mirrors.get(id) ?? { goal_versions: [], stale_in: [] };
        mirrors.set(id, mirror);
        mirror[field].push(each);
      }
    }
  }
  return mirrors;
}

export function recordMembership(topic: Topic, version: string, membership: Membership): Recording {
  const { workspace, paths } = topic;
  const corpus = requireCorpus(topic, topic.recorded);
  refuseUnsavedInputs(topic);
  const old = workspace.files.peek(paths.members(version));
  const changes = writing(
    paths.members(version),
    old,
    membersText(version, membership, workspace.now(), old),
  );
  const index = workspace.files.peek(paths.index);
  const [fault] = index?.faults ?? [];
  if (!index) return { changes, warnings: [] };
  if (fault)
    return { changes, warnings: [`research-index.json was not refreshed: ${index.describe(fault)}`] };
  const mirrors = mirrorsOf(topic, corpus, version, membership);
  const text = mirrored(
    index,
    (id) => mirrors.get(corpus.currentId(id)) ?? { goal_versions: [], stale_in: [] },
  );
  return { changes: [...changes, ...writing(paths.index, index, index.withText(text).source)], warnings: [] };
}

/** Byte for byte, and never over an existing file. */
export function snapshotting(topic: Topic, { id, document }: Goal): Change[] {
  if (topic.hasSnapshot(id)) return [];
  const path = topic.paths.snapshot(id);
  if (topic.snapshotNamed(id))
    throw new Refusal(
      `${topic.paths.shown(path)} does not hash to its name, and a snapshot is never overwritten. Run recover first.`,
    );
  return [{ action: 'create', path, text: document.source }];
}

export function logging({ workspace, paths }: Topic, events: readonly LogEvent[]): Change[] {
  const log = workspace.files.peek(paths.log);
  return events.length === 0
    ? []
    : writing(paths.log, log, appendedLog(log?.source ?? '', events, workspace.now()));
}

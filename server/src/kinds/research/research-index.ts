// research-index.json is the harness's projection of findings/ and the members files, and it trusts it.
import { styleOf } from '../../base/json/style';
import { arrayOf, byCodePoint, objectOf, stringOf, stringsOf } from '../../base/json/values';
import { planWrite, type PlannedChanges } from '../../base/write/changes';
import type { Membership } from './corpus';
import { listingOf, readFinding, type Finding } from './finding';
import type { IndexEntry } from './index-entry';
import { readMembership } from './members-file';
import type { Topic } from './topic';

type Mirror = Record<'goal_versions' | 'stale_in', string[]>;

function mirrorsOf(topic: Topic, version: string, membership: Membership): Map<string, Mirror> {
  const mirrors = new Map<string, Mirror>();
  for (const each of [...new Set([...topic.recorded, version])].sort()) {
    const file = each === version ? undefined : topic.workspace.files.peek(topic.paths.members(each));
    const { members, stale } = file ? readMembership(file) : membership;
    for (const [field, ids] of [
      ['goal_versions', members],
      ['stale_in', stale],
    ] as const) {
      for (const id of new Set(ids.map((name) => topic.currentId(name)))) {
        const mirror = mirrors.get(id) ?? { goal_versions: [], stale_in: [] };
        mirrors.set(id, mirror);
        mirror[field].push(each);
      }
    }
  }
  return mirrors;
}

type Listed = Pick<Finding, 'listing' | 'tags'> & {
  id: string;
  dimension: string | null;
  verdict: string | undefined;
};

/** The harness lists every JSON file there, even a dot-file or one that no version can count. */
function listedFrom(topic: Topic, name: string): Listed | undefined {
  const value = objectOf(topic.workspace.files.peek(topic.pathOf({ name }))?.value);
  const id = stringOf(value['@id']);
  return (
    readFinding(value, name) ??
    (id === undefined
      ? undefined
      : { id, listing: listingOf(value), tags: stringsOf(value.tags), dimension: null, verdict: undefined })
  );
}

/** Keys that another program added are kept, as are the indentation and the line ends. */
export function planResearchIndex(
  topic: Topic,
  entries: readonly IndexEntry[],
  version: string,
  membership: Membership,
): PlannedChanges {
  const {
    workspace: { files },
    paths,
  } = topic;
  const index = files.peek(paths.index);
  const [fault] = index?.faults ?? [];
  if (!index) return { changes: [], warnings: [] };
  if (fault) {
    return { changes: [], warnings: [`research-index.json was not refreshed: ${index.describe(fault)}`] };
  }
  const old = objectOf(index.value);
  const mirrors = mirrorsOf(topic, version, membership);
  const rows = new Map(
    arrayOf(old.findings)
      .map(objectOf)
      .map((row) => [topic.currentId(String(row.id)), row]),
  );
  const hidden = files
    .list(paths.findings)
    .filter((name) => /^\..*\.json$/.test(name))
    .map((name) => ({ name, finding: undefined }));
  const findings = [...hidden, ...entries]
    .sort((a, b) => byCodePoint(a.name, b.name))
    .flatMap(({ name, finding }) => finding ?? listedFrom(topic, name) ?? [])
    .map(({ id, listing: { title, namespace, citations }, dimension, tags, verdict = null }) => {
      const row = {
        id,
        title,
        namespace,
        dimension,
        tags,
        verdict,
        citations,
        ...(mirrors.get(id) ?? { goal_versions: [], stale_in: [] }),
      };
      return { ...row, ...rows.get(id), ...row };
    });
  const { indent, eol } = styleOf(index.text);
  const text = `${JSON.stringify({ ...old, ...('count' in old && { count: findings.length }), findings }, null, indent)}\n`;
  return {
    changes: planWrite(paths.index, index, index.withText(text.replaceAll('\n', eol)).source),
    warnings: [],
  };
}

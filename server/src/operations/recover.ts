import { unusedName } from '../json/suggest';
import type { Change } from '../workspace/commit';
import { findVersion, lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';

function settingAside({ workspace }: Topic, path: string): Change {
  const stem = unusedName(path.replace(/\.json$/, '.damaged'), (name) =>
    workspace.files.exists(`${name}.txt`),
  );
  return { action: 'move', path, to: `${stem}.txt` };
}

/** Writes each missing or damaged snapshot whose content can be found. A damaged file is kept beside it. */
export async function recover(topic: Topic): Promise<Outcome<'recover'>> {
  const { lineage, paths } = topic;
  const wanted = new Set([
    ...lineage.versions,
    ...topic.snapshots.map(({ named }) => named),
    ...topic.gatheredVersions(),
  ]);
  const result = { recovered: [] as string[], lost: [] as string[] };
  const report: string[] = [];
  const [additions, replacements]: [Change[], Change[]] = [[], []];
  for (const version of wanted) {
    const damaged = topic.snapshotNamed(version);
    if (
      topic.hasSnapshot(version) ||
      (!damaged && version === lineage.current && topic.saved?.id === version)
    )
      continue;
    const found = await findVersion(topic, version);
    const misnamed = damaged?.goal && !lineage.has(version) && topic.lineage.has(damaged.goal.id);
    if (damaged && (found || misnamed)) {
      replacements.push(settingAside(topic, damaged.path));
      report.push(`${paths.shown(damaged.path)} does not hash to its name, and is set aside.`);
    }
    if (found) {
      (damaged ? replacements : additions).push({
        action: 'create',
        path: paths.snapshot(version),
        text: found.goal.document.source,
      });
      result.recovered.push(version);
      report.push(`Recovered ${version} from ${found.source}.`);
    } else if (lineage.has(version) && !lineage.isRetired(version)) result.lost.push(version);
  }
  const warnings = result.lost.map((version) => lostInWords(topic, version));
  if (report.length === 0 && warnings.length > 0) throw new Refusal(warnings.join(' '));
  return {
    result,
    report: report.length > 0 ? report : ['Nothing to recover: every earlier version has its snapshot.'],
    warnings,
    changes: [...additions, ...replacements],
  };
}

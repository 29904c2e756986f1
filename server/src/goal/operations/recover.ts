import { unusedName } from '../../base/json/suggest';
import type { Change } from '../../base/write/changes';
import type { Outcome } from '../../core/operation';
import { Refusal } from '../../protocol/refusal';
import type { GoalFolder } from '../goal-folder';
import { topicOperation } from '../operation';
import { findVersion, lostInWords, namedVersions } from '../versions';

function planSetAside({ workspace }: GoalFolder, path: string): Change {
  const stem = unusedName(path.replace(/\.json$/, '.damaged'), (name) =>
    workspace.files.exists(`${name}.txt`),
  );
  return { action: 'move', path, fileRevision: workspace.host.fileRevisionOf(path), to: `${stem}.txt` };
}

/** A damaged file is kept beside the one that takes its place. */
function prepare(topic: GoalFolder): Outcome<{ recovered: string[]; lost: string[] }> {
  const { lineage, paths } = topic;

  const result = { recovered: [] as string[], lost: [] as string[] };
  const report: string[] = [];
  const additions: Change[] = [];
  const replacements: Change[] = [];
  for (const version of namedVersions(topic)) {
    const damaged = topic.snapshots.get(version);
    if (
      topic.hasSnapshot(version) ||
      (!damaged && version === lineage.current && topic.saved?.id === version)
    ) {
      continue;
    }
    const found = findVersion(topic, version);
    const misnamed = damaged?.goal && !lineage.has(version) && topic.lineage.has(damaged.goal.id);
    if (damaged && (found || misnamed)) {
      replacements.push(planSetAside(topic, damaged.path));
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
    } else if (lineage.has(version) && !lineage.isRetired(version)) {
      result.lost.push(version);
    }
  }
  const warnings = result.lost.map((version) => lostInWords(topic, version));
  if (report.length === 0 && warnings.length > 0) throw new Refusal(warnings.join(' '));
  if (report.length === 0) report.push('Nothing to recover: every earlier version has its snapshot.');
  return { result, report, summary: report.join(' '), warnings, changes: [...additions, ...replacements] };
}

export const recover = topicOperation({
  summary: 'write missing or damaged snapshots again, from git or kept copies',
  command: { name: 'recover', example: 'my-topic' },
  editorCommand: 'recover',
  scope: 'writes topic',
  parameters: {},
  prepare,
});

// What the research harness around a topic expects, by its release.
import { basename, dirname, join } from 'node:path';
import type { Goal } from '../../goal/goal';
import { TOPIC_NAME } from '../../protocol/names';
import type { CheckState } from '../../protocol/proof';
import { isResearch } from './claims';
import type { Membership } from './corpus';
import type { Topic } from './topic';

/** Files that the harness derives from findings and Goalpost does not, each with the script that does. */
const DERIVED: [file: string, script: string, args: (topic: string) => string][] = [
  ['README.md', 'build-topic-readme.sh', (topic) => topic],
  ['state.json', 'reconcile-session.sh', (topic) => `reports/${topic}`],
  ['knowledge-graph.json', 'build-graph.sh', (topic) => `reports/${topic}/findings`],
  ['../concordance.json', 'build-concordance.sh', () => ''],
];
const DEFAULT_CLAIMS = 50;
const MOST_CLAIMS = 500;

export function hasScript({ config, workspace }: Topic, script: string): boolean {
  return config !== undefined && workspace.files.exists(join(dirname(config.path), 'scripts', script));
}

export function outdatedHarnessFiles(topic: Topic): string[] {
  const { workspace, folder, name, config } = topic;
  const behind = DERIVED.filter(([file]) => config && workspace.files.exists(join(folder, file)));
  const scripts = behind.map(
    ([file, script, args]) => `${basename(file)} (${`scripts/${script} ${args(name)}`.trim()})`,
  );
  return behind.length > 0
    ? [`The harness's scripts rebuild what is now behind: ${scripts.join(', ')}.`]
    : [];
}

/**
 * The line for Claude Code. `/research` is never offered, since it rewrites the goal. The name goes into a
 * line that another program reads, so only one that the harness allows will do.
 */
export function harnessLine(
  topic: Topic,
  goal: Goal,
  { stale, gap_dimensions: gap }: Membership,
  open: readonly CheckState[],
): string | null {
  const { workspace, folder, name, config, entries = [] } = topic;
  if (!config || !TOPIC_NAME.test(name) || !isResearch(topic, goal)) return null;
  const start = `/start --topic ${name}`;
  if (entries.length === 0 || !workspace.files.exists(join(folder, 'research-progress.md'))) return start;
  if (gap.length > 0 || stale.length + open.length === 0) return `${start} --update`;
  if (stale.length === 0) return `${start} --augment`;
  return `/falsify --topic ${name}${stale.length > DEFAULT_CLAIMS ? ` --claim-budget ${Math.min(stale.length, MOST_CLAIMS)}` : ''}`;
}

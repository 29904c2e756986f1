// The Goals view: topics, their versions, and each version's findings and checks.
import { join } from 'node:path';
import { commands } from 'vscode';
import { labelsOf } from '../../../server/src/protocol/headlines';
import { isRun, type Proof, proofInWords, verdictInWords } from '../../../server/src/protocol/proof';
import {
  type Counts,
  type FindingRow,
  isMember,
  type MembershipStatus,
  type TopicSummary,
} from '../../../server/src/protocol/results';
import { awaitsConfirming } from '../../../server/src/protocol/steps';
import { count } from '../../../server/src/protocol/text';
import type { Server } from '../server';
import { ServerTree, type TreeNode } from './tree';

type Version = TopicSummary['versions'][number];

const PAGE = 250;
const CHECK_ICONS = { met: 'pass', unmet: 'error', unknown: 'question' };
const GROUPS: {
  standing: MembershipStatus;
  label: string;
  icon: string;
  size: (counts: Counts) => number;
}[] = [
  { standing: 'carry', label: 'Carry', icon: 'pass', size: ({ carry }) => carry },
  { standing: 'reverify', label: 'Re-verify', icon: 'history', size: ({ stale }) => stale },
  { standing: 'excluded', label: 'Excluded', icon: 'circle-slash', size: ({ excluded }) => excluded },
];

/** Shown only where there are any. */
const SET_ASIDE: { standing: MembershipStatus; label: string; icon: string }[] = [
  { standing: 'falsified', label: 'Falsified', icon: 'close' },
  { standing: 'archived', label: 'Archived', icon: 'archive' },
];

/** A long list is split into ranges, so that opening a group never draws thousands of rows. */
function paged(parent: string, nodes: TreeNode[]): TreeNode[] {
  if (nodes.length <= PAGE) return nodes;
  return Array.from({ length: Math.ceil(nodes.length / PAGE) }, (_, page) => {
    const slice = nodes.slice(page * PAGE, (page + 1) * PAGE);
    return {
      id: `${parent} page ${page}`,
      label: `${page * PAGE + 1}–${page * PAGE + slice.length}`,
      description: slice[0]?.label,
      children: () => slice,
    };
  });
}

function appearanceOf({ current, retired, forked }: Version): Pick<TreeNode, 'icon' | 'context'> {
  if (current) return { icon: 'circle-large-filled', context: 'version current' };
  if (retired) return { icon: 'archive', context: 'version retired' };
  return { icon: forked ? 'git-branch' : 'circle-large-outline', context: 'version live' };
}

function checksNode({ topic, checks, kind }: TopicSummary, id: string): TreeNode {
  const children = (): TreeNode[] =>
    checks.map((check, at) => ({
      id: `${id} ${at}`,
      label: check.id,
      description: check.note,
      tooltip: check.assertion,
      icon: CHECK_ICONS[check.status],
      opens: join(topic, 'goal.json'),
      line: check.line,
    }));
  return {
    id,
    label: 'Checks',
    icon: 'checklist',
    description: verdictInWords(checks),
    expanded: kind !== 'research',
    children,
  };
}

function receiptNode(topic: string, version: string, proof: Proof, id: string): TreeNode {
  return {
    id,
    label: 'Receipt',
    icon: proof.current || proof.finished ? 'verified' : 'unverified',
    description: proofInWords(proof),
    runs: 'showReceipt',
    given: { topic, version },
  };
}

export class GoalsView extends ServerTree {
  constructor(server: Server) {
    super('goalpost.goals', server);
  }

  protected async fetch(): Promise<TreeNode[]> {
    const { topics } = (await this.server.run('topics', {})).result;
    const counts = topics.flatMap(({ versions }) => versions.find(({ current }) => current)?.counts ?? []);
    const stale = counts.reduce((sum, each) => sum + each.stale, 0);
    const gaps = counts.reduce((sum, each) => sum + each.gap.length, 0);
    const due = { value: stale + gaps, tooltip: `${count(stale, 'stale finding')}, ${count(gaps, 'gap')}` };
    this.view.badge = due.value > 0 ? due : undefined;
    const versions = topics.flatMap((topic) => topic.versions);
    // The palette offers a command only where it applies.
    const contexts = {
      hasTopics: topics.length > 0,
      hasResearch: topics.some(({ kind }) => kind === 'research'),
      hasCommands: topics.some(({ checks }) => checks.some(isRun)),
      hasReceipts: versions.some(({ proof }) => proof),
      hasOtherGoals: topics.some(({ kind }) => kind !== 'task'),
      hasOtherHistory: topics.some(({ kind, versions: own }) => kind !== 'task' && own.length > 1),
      hasJudged: topics.some(({ checks }) =>
        checks.some(({ kind, steps }) => kind === 'judged' || steps?.some(awaitsConfirming)),
      ),
      hasConflict: topics.some(({ state }) => state === 'damaged' || state === 'merging'),
      hasDamaged: topics.some(({ state }) => state === 'damaged'),
      hasHistory: topics.some((topic) => topic.versions.length > 1),
      hasRetired: versions.some(({ retired }) => retired),
      hasSnapshotsToRecover:
        versions.some(({ path }) => path === null) ||
        topics.some((topic) => topic.damaged_snapshots.length > 0),
      hasExcluded: counts.some(({ excluded }) => excluded > 0),
      hasArchived: topics.some(({ set_aside: { archived } }) => archived > 0),
    };
    for (const [name, value] of Object.entries(contexts)) {
      void commands.executeCommand('setContext', `goalpost.${name}`, value);
    }
    return topics.map((topic) => this.#topicNode(topic, topics.length <= 3));
  }

  #topicNode(summary: TopicSummary, expanded: boolean): TreeNode {
    const { topic, name, versions, checks, kind } = summary;
    const counts = kind === 'research' ? versions.find(({ current }) => current)?.counts : undefined;
    return {
      id: topic,
      label: name,
      description: [
        summary.finished ? `finished as ${summary.finished}` : verdictInWords(checks),
        summary.disputes.length > 0 && 'disputed',
        counts && `${counts.stale} stale, ${counts.gap.length} gap`,
      ]
        .filter(Boolean)
        .join(' · '),
      tooltip: topic,
      icon: 'target',
      ...(kind === 'task' ? { context: 'task', runs: 'showTask' } : { context: 'topic' }),
      given: { topic },
      expanded: expanded && !summary.finished,
      children: () =>
        versions
          .map((version, step) =>
            this.#versionNode(summary, version, `${topic} ${step} ${version.version} ${version.current}`),
          )
          .reverse(),
    };
  }

  #versionNode(summary: TopicSummary, entry: Version, id: string): TreeNode {
    const { topic, set_aside: setAside } = summary;
    const isResearch = summary.kind === 'research';
    const proofNodes = [
      ...(entry.current ? [checksNode(summary, `${id} checks`)] : []),
      ...(entry.proof ? [receiptNode(topic, entry.version, entry.proof, `${id} receipt`)] : []),
    ];
    const findingNodes = (): TreeNode[] =>
      entry.counts
        ? this.#groupNodes(topic, entry, entry.counts, id, setAside)
        : [{ id: `${id} none`, label: 'No counts: findings are being read, or a record is unreadable' }];
    const { version, revision, current, counts, path } = entry;
    const marks = [...labelsOf(entry), counts?.recorded && 'as recorded'];
    return {
      id,
      label: revision?.alias ?? version,
      description: [...marks, revision?.date, revision?.rationale].filter(Boolean).join(' · '),
      tooltip: [version, revision?.rationale, ...(revision?.changed ?? [])].filter(Boolean).join('\n'),
      ...appearanceOf(entry),
      given: { topic, version },
      opens: path,
      expanded: current,
      ...((isResearch || proofNodes.length > 0) && {
        children: () => [...(isResearch ? findingNodes() : []), ...proofNodes],
      }),
    };
  }

  #groupNodes(
    topic: string,
    { version, current }: Version,
    counts: Counts,
    parent: string,
    setAside: Partial<Record<MembershipStatus, number>>,
  ): TreeNode[] {
    const findingNode = ({ id, title, dimension, note, path, standing }: FindingRow): TreeNode => ({
      id: `${parent} ${standing} ${path ?? id}`,
      label: title,
      description: `${dimension} · ${note}`,
      tooltip: `${title}\n${id}\n${note}`,
      context: `finding${current ? ` ${isMember(standing) ? 'member' : standing}` : ''}`,
      given: { topic, finding: id },
      opens: path,
    });
    const aside = SET_ASIDE.map((group) => ({
      ...group,
      size: () => (current ? (setAside[group.standing] ?? 0) : 0),
    })).filter(({ size }) => size() > 0);
    const groups = [...GROUPS, ...aside].map(({ standing, label, icon, size }): TreeNode => {
      const id = `${parent} ${standing}`;
      const children = async (): Promise<TreeNode[]> => {
        const { rows } = (await this.server.run('findings', { topic, at: version, shelved: true })).result;
        return paged(
          id,
          rows
            .filter((row) => row.standing === standing)
            .sort((a, b) => a.title.localeCompare(b.title))
            .map(findingNode),
        );
      };
      return { id, label, icon, description: String(size(counts)), ...(size(counts) > 0 && { children }) };
    });
    const gaps = counts.gap.map((dimension) => ({
      id: `${parent} gap ${dimension}`,
      label: dimension,
      context: current ? 'gap' : '',
      given: { topic, dimension },
    }));
    return groups.toSpliced(2, 0, {
      id: `${parent} gap`,
      label: 'Gap',
      icon: 'question',
      description: String(gaps.length),
      ...(gaps.length > 0 && { children: () => gaps }),
    });
  }
}

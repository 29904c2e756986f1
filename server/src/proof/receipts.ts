import { join } from 'node:path';
import type { Goal } from '../goal/goal';
import { byCodePoint } from '../json/values';
import type { Decision, Proof } from '../protocol/proof';
import type { Finding } from '../research/finding';
import type { Topic } from '../research/topic';
import { decidesChecksOf, digestOf, readReceipt, receiptVersion, type Receipt } from './receipt';
import { decide } from './verdict';

/** Oldest first. One whose time cannot be read comes last, so that damage does not pass unseen. */
export function receiptsOf(topic: Topic): Receipt[] {
  return topic.derive('receipts', () => {
    const {
      workspace: { files },
      paths,
    } = topic;
    const names = files.list(paths.proofs).filter(receiptVersion);
    return names
      .flatMap((name) => files.readSaved(join(paths.proofs, name), readReceipt) ?? [])
      .sort((a, b) => byCodePoint(a.at || '~', b.at || '~') || a.sequence - b.sequence);
  });
}

export function receiptFault(topic: Topic, receipt: Receipt): string | undefined {
  const goal = topic.snapshots.get(receipt.version)?.goal;
  if (receipt.fault) return receipt.fault;
  if (goal?.id !== receipt.version) return `the snapshot of ${receipt.version} is missing or damaged.`;
  return decidesChecksOf(receipt, goal) ? undefined : `its checks are not those of ${receipt.version}.`;
}

export function latestIntactReceipt(topic: Topic, version: string): Receipt | undefined {
  return topic
    .derive(
      'sound receipts',
      () =>
        new Map(
          receiptsOf(topic)
            .filter((each) => !receiptFault(topic, each))
            .map((each) => [each.version, each]),
        ),
    )
    .get(version);
}

/** A finding is a new object whenever its file changes. */
const digests = new WeakMap<Finding, string>();

function digestOfFinding({ workspace }: Topic, finding: Finding, path: string): string {
  const digest = digests.get(finding) ?? digestOf(workspace.files.peek(path)?.source ?? '');
  digests.set(finding, digest);
  return digest;
}

/** What has become of a receipt's findings. One in quarantine/ was falsified, which is a change. */
export function sinceReceipt(
  topic: Topic,
  { subjects }: Receipt,
): Record<'changed' | 'archived' | 'missing', string[]> {
  const since = { changed: [] as string[], archived: [] as string[], missing: [] as string[] };
  for (const { id, digest } of subjects) {
    if (id === undefined) continue;
    const now = topic.locate(id);
    if (!now) since.missing.push(id);
    if (now?.setAsideIn === 'archive') since.archived.push(id);
    if (now && (now.setAsideIn === 'quarantine' || digestOfFinding(topic, now.finding, now.path) !== digest))
      since.changed.push(id);
  }
  return since;
}

export function proofOf(topic: Topic, version: string): Proof | null {
  return topic.derive(`proof ${version}`, () => {
    const receipt = latestIntactReceipt(topic, version);
    if (!receipt) return null;
    const { verdict, at, path, checks } = receipt;
    const moved = topic.isLoaded && topic.corpus ? sinceReceipt(topic, receipt) : undefined;
    const since = moved
      ? { changed: moved.changed.length, archived: moved.archived.length, missing: moved.missing.length }
      : null;
    return {
      verdict,
      at,
      receipt: path,
      met: checks.filter(({ status }) => status === 'met').length,
      checks: checks.length,
      since,
    };
  });
}

/** A version's checks, with its latest receipt standing in for each command that this process has not run. */
export function lastKnown(topic: Topic, goal: Goal, past = false): Decision {
  const receipt = latestIntactReceipt(topic, goal.id);
  const proved = (receipt?.checks ?? [])
    .filter(({ status }) => status !== 'unknown')
    .map(
      ({ verify, status, observed, note, output }) =>
        [
          verify,
          { status, observed, output, note: `${note} when proved on ${receipt?.at.slice(0, 10)}` },
        ] as const,
    );
  return decide(topic, goal, {
    past,
    results: new Map([...proved, ...topic.workspace.resultsOf(topic.folder)]),
  });
}

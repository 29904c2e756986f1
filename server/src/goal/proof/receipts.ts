// A topic's receipts, and which of them are intact.
import { join } from 'node:path';
import { byCodePoint } from '../../base/json/values';
import type { GoalFolder } from '../goal-folder';
import { decidesChecksOf, readReceipt, receiptVersion, type Receipt } from './receipt';

/** Oldest first. One whose time cannot be read comes last, so that damage does not pass unseen. */
export function receiptsOf(topic: GoalFolder): Receipt[] {
  return topic.derive('receipts', () => {
    const { files } = topic.workspace;
    const { paths } = topic;
    const names = files.list(paths.proofs).filter(receiptVersion);
    return names
      .flatMap((name) => files.readSaved(join(paths.proofs, name), readReceipt) ?? [])
      .sort((a, b) => byCodePoint(a.at || '~', b.at || '~') || a.sequence - b.sequence);
  });
}

export function receiptFault(topic: GoalFolder, receipt: Receipt): string | undefined {
  const goal = topic.snapshots.get(receipt.version)?.goal;
  if (receipt.fault) return receipt.fault;
  if (goal?.id !== receipt.version) return `the snapshot of ${receipt.version} is missing or damaged.`;
  return decidesChecksOf(receipt, goal) ? undefined : `its checks are not those of ${receipt.version}.`;
}

/** The goal's current version, where that is no longer the receipt's. */
export function supersededBy({ lineage }: GoalFolder, { version }: Receipt): string | null {
  return lineage.current === undefined || lineage.current === version ? null : lineage.current;
}

export function latestIntactReceipt(topic: GoalFolder, version: string): Receipt | undefined {
  const byVersion = topic.derive('intact receipts', () => {
    const intact = receiptsOf(topic).filter((receipt) => !receiptFault(topic, receipt));
    return new Map(intact.map((receipt) => [receipt.version, receipt]));
  });
  return byVersion.get(version);
}

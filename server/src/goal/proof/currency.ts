// Whether receipts and results still rest on today's evidence, and the wait for git that lets us know.
import type { Workspace } from '../../base/store/workspace';
import { type Decision, isRun, type Proof } from '../../protocol/proof';
import { type Currency, currencyOf, type Evidence, type EvidenceChange } from '../evidence/evidence';
import type { GoalFolder } from '../goal-folder';
import { evidenceFor, findingsIn } from '../kind';
import { finishOf, observeLanding } from '../life';
import { loadTopic } from '../topics';
import { contentOf } from '../versions';
import type { Receipt } from './receipt';
import { latestIntactReceipt } from './receipts';
import { resultsFolderOf } from './results';

/** Undefined where the version's content is lost. */
export function evidenceOfVersion(topic: GoalFolder, version: string): Evidence | undefined {
  const goal = contentOf(topic, version);
  return goal && evidenceFor(topic, goal, version !== topic.lineage.current);
}

export function currencyOfReceipt(topic: GoalFolder, receipt: Receipt): Currency {
  const evidence = evidenceOfVersion(topic, receipt.version);
  if (!evidence) return { current: null, reason: `the content of ${receipt.version} is lost` };
  return currencyOf(evidence, evidence.fingerprintIn(receipt));
}

/**
 * Whether what was last run or proved of a goal rests on today's evidence: its commands' results, or where it
 * has none, its receipt. Null where there is nothing, or it cannot be known.
 */
export function isVerdictCurrent(topic: GoalFolder, { version, checks }: Decision): boolean | null {
  const receipt = latestIntactReceipt(topic, version);
  const commands = checks.filter(isRun);
  if (commands.length === 0) return receipt ? currencyOfReceipt(topic, receipt).current : null;

  if (commands.some(({ current }) => current === false)) return false;
  return commands.every(({ current }) => current) ? true : null;
}

/** A version's latest intact receipt, in short. */
export function proofOf(topic: GoalFolder, version: string): Proof | null {
  return topic.derive(`proof ${version}`, () => {
    const receipt = latestIntactReceipt(topic, version);
    if (!receipt) return null;

    const { verdict, at, path, checks } = receipt;
    const findings = findingsIn(topic);
    const fates = findings ? findings.fate(receipt) : [];
    const having = (fate: EvidenceChange['how']): number =>
      fates?.filter(({ how }) => how === fate).length ?? 0;
    return {
      verdict,
      at,
      receipt: path,
      met: checks.filter(({ status }) => status === 'met').length,
      checks: checks.length,
      since: fates
        ? { changed: having('changed'), archived: having('archived'), missing: having('missing') }
        : null,
      current: currencyOfReceipt(topic, receipt).current,
      ...(finishOf(topic) && { finished: true }),
    };
  });
}

/** With no result and no receipt, there is nothing to compare a fingerprint with, and none is taken. */
async function loadEvidence(topic: GoalFolder): Promise<void> {
  const { saved, lineage, workspace } = topic;
  const hasResults = workspace.files.list(resultsFolderOf(topic)).length > 0;
  if (hasResults && saved) await evidenceFor(topic, saved).load();

  for (const version of lineage.versions) {
    const receipt = latestIntactReceipt(topic, version);
    if (receipt || hasResults) await evidenceOfVersion(topic, version)?.load(receipt);
  }
}

/** The topic with all that its verdicts rest on. `loadTopic` alone leaves the code's fingerprint unknown. */
export async function loadTopicWithEvidence(workspace: Workspace, folder: string): Promise<GoalFolder> {
  const topic = await loadTopic(workspace, folder);
  await Promise.all([loadEvidence(topic), observeLanding(topic)]);
  return findingsIn(topic)?.isLoaded === false ? topic : loadTopic(workspace, folder);
}

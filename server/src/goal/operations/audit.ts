import type { Outcome } from '../../core/operation';
import { aFlag, aText, optional } from '../../core/parameters';
import { reportLines } from '../../core/report-text';
import type { CheckState, Decision, Easing } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { KindName } from '../../protocol/results';
import { listed } from '../../protocol/text';
import { codeSubjectIn } from '../evidence/code';
import type { Evidence } from '../evidence/evidence';
import { statementOf } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, kindOf } from '../kind';
import { finishOf } from '../life';
import { topicOperation } from '../operation';
import { currencyOfReceipt, evidenceOfVersion } from '../proof/currency';
import type { Receipt } from '../proof/receipt';
import { receiptFault, receiptsOf, supersededBy } from '../proof/receipts';
import { storedRuns } from '../proof/results';
import { namesChanged, receiptReport, type ReceiptAudit } from '../reports/receipt';
import { requireContent, versionOrCurrent } from '../require';
import { contentOf } from '../versions';

export interface Audit extends Decision {
  receipt: string;
  intact: boolean;
  /** Why it is not intact. */
  fault: string | null;
  at: string;
  /** Whether the evidence is as the receipt had it. Null where that cannot be known. */
  current: boolean | null;
  /** Why it is not current, or may not be. */
  reason: string | null;
  /** The fingerprint of the code that it was made on. */
  code: string | null;
  eased: Easing[];
  /** The ids of findings, by what has become of them. */
  changed: string[];
  archived: string[];
  missing: string[];
  added: string[];
  /** Of the code. They can be named only where a commit has the receipt's code. */
  changed_files: string[];
  statement: string;
  /** The commit that it was made at, and whether the tree was clean. */
  git: Receipt['git'];
  /** How many findings it rests on, and the titles of those named above. */
  findings: number;
  titles: Record<string, string>;
  exclusions: Receipt['exclusions'];
  /** The goal's current version, where that is no longer this receipt's. */
  superseded_by: string | null;
  /** It is of a finished task, and so is history. */
  finished: boolean;
  kind: KindName | null;
}

function requireReceipt(topic: GoalFolder, wanted: { version?: string; receipt?: string }): Receipt {
  const version = versionOrCurrent(topic, wanted.version);
  const isWanted = (each: Receipt): boolean =>
    wanted.receipt === undefined ? each.version === version : each.path === wanted.receipt;
  const receipt = receiptsOf(topic).findLast(isWanted);
  if (receipt) return receipt;

  const proved = [...new Set(receiptsOf(topic).map((each) => each.version))];
  const others = proved.length > 0 ? ` These have one: ${listed(proved)}.` : '';
  throw new Refusal(`There is no receipt for ${wanted.receipt ?? version}. Prove writes one.${others}`);
}

/** Each command's output is added from the user's folder, where the run that was proved is still kept. */
function withOutputs(topic: GoalFolder, receipt: Receipt, evidence: Evidence): Receipt {
  const goal = requireContent(topic, receipt.version);
  const { value: fingerprint } = evidence.fingerprintIn(receipt);
  const outputOf = ({ verify, note }: CheckState): string | undefined =>
    storedRuns(topic, goal, verify).find(
      (run) => run.fingerprint.value === fingerprint && run.result.note === note,
    )?.result.output;
  return {
    ...receipt,
    checks: receipt.checks.map((check) => ({ ...check, output: outputOf(check) ?? check.output })),
  };
}

async function auditReceipt(topic: GoalFolder, receipt: Receipt): Promise<ReceiptAudit> {
  const evidence = evidenceOfVersion(topic, receipt.version);
  await evidence?.observe();
  await evidence?.load(receipt);
  return {
    receipt: evidence ? withOutputs(topic, receipt, evidence) : receipt,
    fault: receiptFault(topic, receipt),
    currency: currencyOfReceipt(topic, receipt),
    changes: (await evidence?.changesSince(receipt)) ?? findingsIn(topic)?.fate(receipt) ?? [],
  };
}

function resultOf(topic: GoalFolder, audited: ReceiptAudit): Audit {
  const { receipt, fault, currency } = audited;
  const goal = contentOf(topic, receipt.version);
  const named = [...namesChanged(audited, 'finding'), ...receipt.exclusions.map(({ id }) => id)];
  return {
    version: receipt.version,
    receipt: receipt.path,
    intact: fault === undefined,
    fault: fault ?? null,
    verdict: receipt.verdict,
    at: receipt.at,
    current: currency.current,
    reason: currency.current ? null : currency.reason,
    code: codeSubjectIn(receipt)?.digest ?? null,
    checks: receipt.checks,
    eased: receipt.eased,
    changed: namesChanged(audited, 'finding', 'changed'),
    archived: namesChanged(audited, 'finding', 'archived'),
    missing: namesChanged(audited, 'finding', 'missing'),
    added: namesChanged(audited, 'finding', 'added'),
    changed_files: namesChanged(audited, 'code'),
    statement: statementOf(goal),
    git: receipt.git,
    findings: receipt.subjects.filter(({ id }) => id !== undefined).length,
    titles: Object.fromEntries(named.map((id) => [id, findingsIn(topic)?.link(id).title ?? id])),
    exclusions: receipt.exclusions,
    superseded_by: supersededBy(topic, receipt),
    finished: finishOf(topic) !== undefined,
    kind: goal ? kindOf(topic, goal).name : null,
  };
}

export const audit = topicOperation({
  summary:
    "read a version's latest receipt back, and say whether it is current; it exits 1 if that is not intact or a finding is missing",
  command: { name: 'audit', example: 'my-topic --strict' },
  editorCommand: 'showReceipt',
  scope: 'reads topic',
  parameters: {
    version: optional(aText('by default the current version', '[version]')),
    receipt: optional(aText('this receipt instead of the latest', '--receipt <file>', { names: 'path' })),
    strict: aFlag('also exit 1 unless it is met and current', '--strict'),
  },
  async prepare(topic, args): Promise<Outcome<Audit>> {
    findingsIn(topic)?.require([]);
    const audited = await auditReceipt(topic, requireReceipt(topic, args));
    const result = resultOf(topic, audited);

    const isBroken = !result.intact || result.missing.length > 0;
    const holdsToday = result.verdict === 'met' && result.current === true;
    const screen = receiptReport(topic, audited);
    return {
      result,
      screen,
      report: reportLines(screen, { withOutput: true }),
      failed: isBroken || (args.strict === true && !holdsToday),
    };
  },
});

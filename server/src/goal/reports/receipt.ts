// A receipt, read back in words.
import { type CheckState, easingInWords, stepsIn, verdictInWords } from '../../protocol/proof';
import { type Group, onlyIf, type Report, type Row, rowsOf } from '../../protocol/report';
import { stateName } from '../../protocol/steps';
import { TEST_GROUPS, testInWords } from '../../protocol/tests';
import { count, listed } from '../../protocol/text';
import { recordedFolderOf } from '../checks/command-folder';
import { codeSubjectIn } from '../evidence/code';
import type { Currency, EvidenceChange } from '../evidence/evidence';
import { statementOf } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, kindOf } from '../kind';
import { finishOf } from '../life';
import type { Receipt } from '../proof/receipt';
import { supersededBy } from '../proof/receipts';
import { contentOf } from '../versions';
import { checkRow } from './checks';

const MOST_LISTED = 50;

/** What became of a receipt and of its evidence. */
export interface ReceiptAudit {
  receipt: Receipt;
  /** Why it is not intact. */
  fault: string | undefined;
  currency: Currency;
  changes: EvidenceChange[];
}

export function namesChanged(
  { changes }: ReceiptAudit,
  of: EvidenceChange['of'],
  how?: EvidenceChange['how'],
): string[] {
  return changes
    .filter((change) => change.of === of && change.how === (how ?? change.how))
    .map(({ name }) => name);
}

function commitInWords({ commit, clean }: NonNullable<Receipt['git']>): string {
  if (commit === null) return 'before the first commit';
  return `at commit ${commit.slice(0, 12)} with ${clean ? 'a clean tree' : 'uncommitted changes'}`;
}

function madeOnInWords(receipt: Receipt): string {
  const { at, git, subjects } = receipt;
  const findings = subjects.filter(({ id }) => id !== undefined).length;
  const code = codeSubjectIn(receipt);
  const parts = [
    `Proved ${at}`,
    git && commitInWords(git),
    code && `on the code ${code.digest.slice(0, 12)}`,
    findings > 0 && `on ${count(findings, 'finding')}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** Only an intact receipt of the current version, on today's evidence or finished, is shown as met. */
function standingOf(
  topic: GoalFolder,
  { receipt, fault, currency }: ReceiptAudit,
): Pick<Report, 'headline' | 'status'> & { words: string[] } {
  if (fault) {
    return { headline: 'NOT INTACT', status: 'unmet', words: [`Do not rely on this receipt: ${fault}`] };
  }

  const verdict = verdictInWords(receipt.checks);
  const successor = supersededBy(topic, receipt);
  if (successor !== null) {
    const since = currency.current ? 'What it was made on has not changed.' : `Also, ${currency.reason}.`;
    const replaced = `The goal is now ${successor}, and this receipt says nothing of that version.`;
    return { headline: 'SUPERSEDED', words: [`It was ${verdict}. ${replaced}`, since] };
  }

  const asProved = { headline: verdict, status: receipt.verdict };
  if (finishOf(topic)) {
    return { ...asProved, words: ['The task is finished, so this is of the code as it was then.'] };
  }
  if (currency.current) {
    return { ...asProved, words: ['It is current: what it was made on has not changed.'] };
  }

  const headline = currency.current === null ? 'MAY BE OUT OF DATE' : 'OUT OF DATE';
  return { headline, words: [`It was ${verdict} then, but ${currency.reason}.`] };
}

export function receiptReport(topic: GoalFolder, audit: ReceiptAudit): Report {
  const { receipt, fault, currency } = audit;
  const { version, checks, eased, exclusions, path } = receipt;
  const { words, ...standing } = standingOf(topic, audit);
  const goal = contentOf(topic, version);
  const title = (id: string): string => findingsIn(topic)?.link(id).title ?? id;
  const list = (label: string, lines: string[], total = lines.length): Group => ({
    label,
    rows: rowsOf(lines.slice(0, MOST_LISTED)),
    total,
  });
  const findingsThat = (label: string, how: EvidenceChange['how']): Group =>
    list(label, namesChanged(audit, 'finding', how).map(title));

  // As the goal records it, since the receipt may have been made in another clone.
  const folder = goal && recordedFolderOf(goal);
  const ranIn = folder && `Commands ran in ${folder === '.' ? 'the top of the repository' : folder}`;
  const rowOf = (check: CheckState): Row => {
    const row = checkRow(
      check.kind === 'command' || check.kind === 'counted' ? { ...check, command: check.verify } : check,
    );
    const cited = check.findings?.length ? [`Rests on: ${listed(check.findings.map(title))}`] : [];
    return { ...row, details: [...(row.details ?? []), ...cited] };
  };
  const tests = checks.find((check) => check.tests)?.tests;
  const isSuperseded = supersededBy(topic, receipt) !== null;
  const prove = {
    title: isSuperseded ? 'Prove the Current Version' : 'Prove Again',
    command: 'prove',
    isPrimary: true,
  };

  return {
    ...standing,
    title: statementOf(goal),
    standing: { text: `${topic.name}, ${topic.lineage.label(version)}` },
    groups: [
      list('Standing', words),
      list('Files changed', finishOf(topic) ? [] : namesChanged(audit, 'code')),
      findingsThat('Changed since', 'changed'),
      findingsThat('Added since', 'added'),
      findingsThat('Archived since', 'archived'),
      findingsThat('Missing', 'missing'),
      {
        label: 'Receipt',
        rows: [
          ...rowsOf([!fault && `${madeOnInWords(receipt)}. The receipt is intact.`, ranIn]),
          { link: { text: topic.paths.shown(path), path }, text: '' },
        ],
      },
      { label: 'Check', rows: checks.map(rowOf) },
      {
        label: 'Step',
        rows: rowsOf(
          stepsIn(receipt)?.map((step) => `${step.key}: ${step.title}, ${stateName(step.state)}`) ?? [],
        ),
      },
      ...TEST_GROUPS.map((group) =>
        list(`Tests ${group}`, tests?.[group].map(testInWords) ?? [], tests?.counts[group]),
      ),
      list('Eased', eased.map(easingInWords)),
      list(
        'Excluded',
        exclusions.map(({ id, reason }) => `${title(id)}${reason ? `: ${reason}` : ''}`),
      ),
    ],
    actions: onlyIf(!finishOf(topic) && (isSuperseded || !currency.current), prove),
    caveats: [(goal && kindOf(topic, goal).words.caveat) ?? []].flat(),
  };
}

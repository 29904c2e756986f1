// A receipt, read back in words.
import { section } from '../../core/sections';
import { kindOf } from '../../kinds/research/kind';
import { excludedSection } from '../../kinds/research/membership-text';
import { titleIn } from '../../kinds/research/rows';
import type { Topic } from '../../kinds/research/topic';
import { easingInWords, supersededInWords, verdictInWords, type CheckState } from '../../protocol/proof';
import { TEST_GROUPS, testInWords } from '../../protocol/tests';
import { count, listed } from '../../protocol/text';
import { recordedFolderOf } from '../checks/command-folder';
import { codeSubjectIn } from '../evidence/code';
import type { Currency, EvidenceChange } from '../evidence/evidence';
import { statementOf, type Goal } from '../goal';
import { finishOf } from '../life';
import type { Receipt } from '../proof/receipt';
import { supersededBy } from '../proof/receipts';
import { contentOf } from '../versions';
import { checkLines, ONLY_EXIT_CODES } from './checks';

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

function headlineOf(topic: Topic, { receipt, fault, currency }: ReceiptAudit): string {
  if (fault) return 'NOT INTACT';
  const marks = finishOf(topic) ? ['finished'] : [currency.current === false && 'OUT OF DATE'];
  return [verdictInWords(receipt.checks), supersededBy(topic, receipt) && 'SUPERSEDED', ...marks]
    .filter(Boolean)
    .join(', ');
}

function commitInWords({ commit, clean }: NonNullable<Receipt['git']>): string {
  if (commit === null) return 'before the first commit';
  return `at commit ${commit.slice(0, 12)} with ${clean ? 'a clean tree' : 'uncommitted changes'}`;
}

/** As the goal records it, since the receipt may have been made in another clone. */
function recordedFolderLines(goal: Goal | undefined): string[] {
  const folder = goal && recordedFolderOf(goal);
  if (folder === undefined) return [];
  return [`Commands ran in ${folder === '.' ? 'the top of the repository' : folder}`];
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

function currencyInWords(topic: Topic, currency: Currency, isSuperseded: boolean): string {
  if (currency.current) {
    return isSuperseded
      ? 'What it was made on has not changed.'
      : 'It is current: what it was made on has not changed.';
  }
  if (finishOf(topic)) return 'The task is finished, so this is of the code as it was then.';
  return currency.current === null
    ? `It may be out of date: ${currency.reason}.`
    : `It is out of date: ${currency.reason}.`;
}

export function auditLines(topic: Topic, audit: ReceiptAudit): string[] {
  const { receipt, fault, currency } = audit;
  const { version, checks, eased, exclusions, path } = receipt;
  const goal = contentOf(topic, version);
  const title = titleIn(topic);
  const successor = supersededBy(topic, receipt);
  const linesOfCheck = (check: CheckState): string[] => [
    ...checkLines(
      check.kind === 'judged' || check.kind === 'tests' ? check : { ...check, command: check.verify },
    ),
    ...TEST_GROUPS.flatMap(
      (group) => check.tests?.[group].map((test) => `    ${group}: ${testInWords(test)}`) ?? [],
    ),
    ...(check.findings?.length ? [`    Rests on: ${listed(check.findings.map(title))}`] : []),
  ];

  return [
    `${topic.name}: ${topic.lineage.label(version)}, ${headlineOf(topic, audit)}`,
    statementOf(goal),
    '',
    ...(fault
      ? [`Do not rely on this receipt: ${fault}`]
      : [
          `${madeOnInWords(receipt)}. The receipt is intact.`,
          currencyInWords(topic, currency, successor !== null),
        ]),
    ...(successor === null ? [] : [supersededInWords(successor)]),
    topic.paths.shown(path),
    ...recordedFolderLines(goal),
    '',
    ...checks.flatMap(linesOfCheck),
    ...(goal && kindOf(topic, goal) === 'command' ? ['', ONLY_EXIT_CODES] : []),
    ...section('Eased on the way here', eased, easingInWords),
    ...excludedSection(topic, new Map(exclusions.map(({ id, reason }) => [id, reason ?? undefined]))),
    ...section('Files changed since', namesChanged(audit, 'code')),
    ...section('Changed since', namesChanged(audit, 'finding', 'changed'), title),
    ...section('Added since', namesChanged(audit, 'finding', 'added'), title),
    ...section('Archived since', namesChanged(audit, 'finding', 'archived'), title),
    ...section('Missing', namesChanged(audit, 'finding', 'missing')),
  ];
}

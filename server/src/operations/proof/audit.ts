import { versionOrCurrent } from '../../goal/require';
import { contentOf } from '../../goal/versions';
import { stringOf } from '../../json/values';
import type { Receipt } from '../../proof/receipt';
import { receiptFault, receiptsOf, sinceReceipt } from '../../proof/receipts';
import { easingInWords, verdictInWords, type Decision, type Easing } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { count, listed } from '../../protocol/text';
import { checkLines } from '../../reports/checks';
import { excludedSection } from '../../reports/membership';
import { section } from '../../reports/text';
import { requireCorpus } from '../../research/require';
import { titleIn } from '../../research/rows';
import type { Topic } from '../../research/topic';
import { topicOperation, type Outcome } from '../operation';
import { aText, optional } from '../parameters';

export interface Audit extends Decision {
  receipt: string;
  intact: boolean;
  /** Why it is not intact. */
  fault: string | null;
  at: string;
  eased: Easing[];
  changed: string[];
  archived: string[];
  missing: string[];
}

function reportOn(topic: Topic, receipt: Receipt, { fault, changed, archived, missing }: Audit): string[] {
  const { version, checks, at, git, subjects, eased, exclusions, path } = receipt;
  const title = titleIn(topic);
  const commit = git
    ? `, at commit ${git.commit?.slice(0, 12) ?? 'none'} with ${git.clean ? 'a clean tree' : 'uncommitted changes'}`
    : '';
  const findings = subjects.length > 1 ? `, on ${count(subjects.length - 1, 'finding')}` : '';
  return [
    `${topic.name}: ${topic.lineage.label(version)}, ${fault ? 'NOT INTACT' : verdictInWords(checks)}`,
    stringOf(contentOf(topic, version)?.content.goal_statement) ?? '',
    '',
    fault
      ? `Do not rely on this receipt: ${fault}`
      : `Proved ${at}${commit}${findings}. The receipt is intact.`,
    topic.paths.shown(path),
    '',
    ...checks.flatMap((check) => [
      ...checkLines(check.kind === 'judged' ? check : { ...check, command: check.verify }),
      ...(check.findings?.length ? [`    Rests on: ${listed(check.findings.map(title))}`] : []),
    ]),
    ...section('Eased on the way here', eased, easingInWords),
    ...excludedSection(topic, new Map(exclusions.map(({ id, reason }) => [id, reason ?? undefined]))),
    ...section('Changed since', changed, title),
    ...section('Archived since', archived, title),
    ...section('Missing', missing),
  ];
}

export const audit = topicOperation({
  summary: "read a version's latest receipt back; it exits 1 if that is not intact or a finding is missing",
  command: { name: 'audit', example: 'my-topic gv-0123456789ab' },
  editorCommand: 'showReceipt',
  scope: 'reads topic',
  parameters: {
    version: optional(aText('by default the current version', '[version]')),
    receipt: optional(aText('this receipt instead of the latest', '--receipt <file>', { names: 'path' })),
  },
  prepare(topic, args): Outcome<Audit> {
    requireCorpus(topic, []);
    const wanted = versionOrCurrent(topic, args.version);
    const receipt = receiptsOf(topic).findLast(({ version, path }) =>
      args.receipt === undefined ? version === wanted : path === args.receipt,
    );
    if (!receipt) {
      const proved = [...new Set(receiptsOf(topic).map(({ version }) => version))];
      throw new Refusal(
        `There is no receipt for ${args.receipt ?? wanted}. Prove writes one.${proved.length > 0 ? ` These have one: ${listed(proved)}.` : ''}`,
      );
    }
    const { version, path, verdict, checks: decided, at, eased } = receipt;
    const fault = receiptFault(topic, receipt) ?? null;
    const result = {
      version,
      receipt: path,
      intact: fault === null,
      fault,
      verdict,
      at,
      checks: decided,
      eased,
      ...sinceReceipt(topic, receipt),
    };
    return {
      result,
      report: reportOn(topic, receipt, result),
      failed: !result.intact || result.missing.length > 0,
    };
  },
});

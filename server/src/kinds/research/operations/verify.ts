import { basename } from 'node:path';
import type { JsonDocument } from '../../../base/json/document';
import { planMoves, planWrite } from '../../../base/write/changes';
import type { Outcome } from '../../../core/operation';
import { aFlag, aList, aText, optional } from '../../../core/parameters';
import { BASIS, FINDINGS, VERDICT } from '../../../goal/common-parameters';
import { requireCurrent } from '../../../goal/require';
import { noteWorkOfPerson } from '../../../goal/run-record';
import { isoSecond } from '../../../protocol/dates';
import { Refusal, requireSource, requireText } from '../../../protocol/refusal';
import { count } from '../../../protocol/text';
import { linksBrokenBy, readNeighbours, type BrokenLink } from '../links';
import { researchOperation } from '../operation';
import { eventsForReplacedVerification, planRefreshedRecords } from '../recording';
import { requireFindingFile, requireSavedText } from '../require';
import { applyVerification } from '../verification';

interface Verified {
  /** Of the first finding. */
  id: string;
  path: string;
  findings: { id: string; path: string }[];
  quarantined: string[];
  breaks: BrokenLink[];
}

export const verify = researchOperation({
  summary:
    'record a verification, dated now; a weakened finding loses trust, and a falsified one goes to quarantine/',
  command: {
    name: 'verify',
    example: 'my-topic finding-cost-tariffs.json --verdict survived --basis "Still listed"',
  },
  tool: {
    name: 'verify',
    takes: ['topic', 'findings', 'verdict', 'basis', 'evidence'],
    fixed: { agent: true },
  },
  scope: 'writes topic',
  records: true,
  parameters: {
    findings: { ...optional(FINDINGS), mandatory: true },
    finding: optional(aText('one finding')),
    verdict: VERDICT,
    basis: BASIS,
    evidence: optional(aList('a source that speaks against it', '--evidence <url>')),
    agent: aFlag('an agent verified it'),
  },
  async prepare(topic, args): Promise<Outcome<Verified>> {
    const { workspace, paths } = topic;
    const named = [args.findings ?? [], args.finding ?? []]
      .flat()
      .map((name) => requireFindingFile(topic, name, ['findings', 'quarantine']));
    const verification = {
      verdict: args.verdict,
      verdict_basis: requireText(args.basis, 'The basis'),
      disconfirming_evidence: (args.evidence ?? []).map(requireSource),
      attempted_at: isoSecond(workspace.now()),
    };
    const files = [...new Map(named.map((file) => [file.path, file])).values()].map((file) => {
      const before = requireSavedText(topic, file.path, file.finding);
      return { ...file, before, ...applyVerification(before, verification) };
    });
    const leaving = files.filter(({ quarantined, setAsideIn }) => quarantined && !setAsideIn);
    const returning = files.filter(({ quarantined, setAsideIn }) => !quarantined && setAsideIn);
    if (leaving.length > 0) await readNeighbours(topic);
    const moves = [
      ...planMoves(workspace, leaving, paths.quarantine),
      ...planMoves(workspace, returning, paths.findings),
    ];
    const placeOf = (path: string): string => moves.find((move) => move.path === path)?.to ?? path;
    // What findings/ gains, keeps or loses, by file name.
    const edits = new Map<string, JsonDocument | undefined>();
    for (const { path, setAsideIn, quarantined, document } of files) {
      if (!quarantined) edits.set(basename(placeOf(path)), document);
      else if (!setAsideIn) edits.set(basename(path), undefined);
    }
    const record = planRefreshedRecords(
      topic,
      edits,
      files.flatMap(({ finding, before }) =>
        eventsForReplacedVerification(topic, requireCurrent(topic), finding, before),
      ),
    );
    const { breaks, warnings } = linksBrokenBy(
      topic,
      leaving.map(({ finding }) => finding),
    );
    const done = files.map(({ finding, path }) => ({ id: finding.id, path: placeOf(path) }));
    if (!done[0]) throw new Refusal('Name at least one finding.', 'usage');
    const lines = files.map(
      ({ finding, quarantined }) =>
        `${args.verdict}${quarantined ? ', and in quarantine/' : ''}: ${finding.title}`,
    );
    return {
      result: { ...done[0], findings: done, quarantined: leaving.map(({ finding }) => finding.id), breaks },
      summary: `Recorded as ${files.length > 1 ? `${args.verdict}: ${count(files.length, 'finding')}.` : lines.join('')}`,
      report: lines,
      warnings: [...warnings, ...record.warnings],
      // The log goes first, since it alone will hold the verifications that are replaced.
      changes: [
        ...record.changes,
        ...files.flatMap(({ path, before, document }) => planWrite(path, before, document.source)),
        ...moves,
      ],
      afterCommit: args.agent
        ? undefined
        : () =>
            noteWorkOfPerson(
              topic,
              done.map(({ id }) => id),
            ),
    };
  },
});

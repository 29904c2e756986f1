import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LogEvent } from '../../goal/log';
import type { JsonDocument } from '../../json/document';
import { isoSecond } from '../../protocol/dates';
import { VERDICTS } from '../../protocol/operations';
import { Refusal } from '../../protocol/refusal';
import { count } from '../../protocol/text';
import { verificationOf, type Finding } from '../../research/finding';
import { linksBrokenBy, readNeighbours, type BrokenLink } from '../../research/links';
import { refreshing } from '../../research/recording';
import {
  requireCurrent,
  requireFindingFile,
  requireSavedText,
  requireSource,
  requireText,
} from '../../research/require';
import type { Topic } from '../../research/topic';
import { verified } from '../../research/verification';
import { moving, writing } from '../../write/changes';
import { topicOperation, type Outcome } from '../operation';
import { aChoice, aList, aText, FINDINGS, optional } from '../parameters';

export const VERDICT = aChoice(VERDICTS, 'how the finding stood up', '--verdict <verdict>');
export const BASIS = aText('what the verdict rests on', '--basis <text>');

/** The log's line for a verification that is about to be replaced, unless a run that was cut off wrote it. */
export function keepingVerification(
  topic: Topic,
  version: string,
  { id }: Finding,
  document: JsonDocument,
): LogEvent[] {
  const replaced = verificationOf(document.value);
  const last = topic.derive(
    'replaced',
    () =>
      new Map(
        topic.log.events.flatMap((entry) =>
          entry.event === 'reverified' ? [[entry.finding, entry.replaced]] : [],
        ),
      ),
  );
  return replaced === undefined || isDeepStrictEqual(last.get(id), replaced)
    ? []
    : [{ event: 'reverified', version, finding: id, replaced }];
}

interface Verified {
  /** Of the first finding. */
  id: string;
  path: string;
  findings: { id: string; path: string }[];
  quarantined: string[];
  breaks: BrokenLink[];
}

export const verify = topicOperation({
  summary:
    'record a verification, dated now; a weakened finding loses trust, and a falsified one goes to quarantine/',
  command: {
    name: 'verify',
    example: 'my-topic finding-cost-tariffs.json --verdict survived --basis "Still listed"',
  },
  tool: { name: 'verify', takes: ['topic', 'findings', 'verdict', 'basis', 'evidence'] },
  scope: 'writes topic',
  records: true,
  parameters: {
    findings: { ...optional(FINDINGS), mandatory: true },
    finding: optional(aText('one finding')),
    verdict: VERDICT,
    basis: BASIS,
    evidence: optional(aList('a source that speaks against it', '--evidence <url>')),
  },
  async plan(topic, args): Promise<Outcome<Verified>> {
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
      return { ...file, before, ...verified(before, verification) };
    });
    const [leaving, returning] = [
      files.filter(({ quarantined, shelf }) => quarantined && !shelf),
      files.filter(({ quarantined, shelf }) => !quarantined && shelf),
    ];
    if (leaving.length > 0) await readNeighbours(topic);
    const moves = [
      ...moving(workspace, leaving, paths.quarantine),
      ...moving(workspace, returning, paths.findings),
    ];
    const placeOf = (path: string): string => moves.find((move) => move.path === path)?.to ?? path;
    const edits = new Map(
      files.flatMap(({ path, shelf, quarantined, document }) =>
        quarantined && shelf
          ? []
          : [[basename(quarantined ? path : placeOf(path)), quarantined ? undefined : document] as const],
      ),
    );
    const record = refreshing(
      topic,
      edits,
      files.flatMap(({ finding, before }) =>
        keepingVerification(topic, requireCurrent(topic), finding, before),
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
        ...files.flatMap(({ path, before, document }) => writing(path, before, document.source)),
        ...moves,
      ],
    };
  },
});

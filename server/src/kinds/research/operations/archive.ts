import { closest, didYouMean } from '../../../base/json/suggest';
import { planMoves } from '../../../base/write/changes';
import type { Outcome } from '../../../core/operation';
import { section } from '../../../core/sections';
import { requireMinted } from '../../../goal/file';
import { refuseUnsavedInputs, requireLog } from '../../../goal/require';
import { dimensionsEverUsed, lostInWords } from '../../../goal/versions';
import { Refusal } from '../../../protocol/refusal';
import { count, quote } from '../../../protocol/text';
import type { Finding } from '../finding';
import { linksBrokenBy, readNeighbours, type BrokenLink } from '../links';
import { membershipOf } from '../membership';
import { researchOperation } from '../operation';
import { planRefreshedRecords } from '../recording';
import { requireCorpus } from '../require';
import type { Topic } from '../topic';

/** The dimension that a finding's was probably meant to be, where neither a version nor the config has it. */
function meantBy(topic: Topic, { dimension }: Finding): string | undefined {
  const known = [...dimensionsEverUsed(topic), ...(topic.config?.dimensions?.keys() ?? [])];
  return known.includes(dimension) ? undefined : closest(dimension, known);
}

function misspellingWarnings(topic: Topic, finding: Finding): string[] {
  const meant = meantBy(topic, finding);
  if (meant === undefined) return [];
  return [
    `${finding.name} stays: its dimension ${quote(finding.dimension)} looks misspelt.${didYouMean(meant)}`,
  ];
}

/** The findings that are members of no live version. */
function idleFindings(topic: Topic): Finding[] {
  const live = topic.lineage.versions.filter((version) => !topic.lineage.isRetired(version));
  const corpus = requireCorpus(topic, live);
  // Moving the first file of a shared id would make the second a member.
  const needed = new Set(corpus.duplicates.keys());
  for (const version of live) {
    const known = membershipOf(topic, corpus, version);
    if (!known) {
      throw new Refusal(
        `${lostInWords(topic, version)} It is live and its members are unknown, so retire it first.`,
      );
    }
    for (const id of known.membership.members) needed.add(corpus.currentId(id));
  }
  return corpus.findings.filter(({ id }) => !needed.has(id));
}

export const archive = researchOperation({
  summary: 'move findings that belong to no live version to archive/',
  command: {
    name: 'archive',
    example: 'my-topic --dry-run',
    ownFlags: { '--restore <finding>': 'bring one back instead', '--yes': 'do not ask, even at a terminal' },
  },
  scope: 'writes topic',
  records: true,
  parameters: {},
  async prepare(topic): Promise<Outcome<{ archived: string[]; breaks: BrokenLink[] }>> {
    requireMinted(topic);
    requireLog(topic);
    refuseUnsavedInputs(topic);
    const idle = idleFindings(topic);
    const unneeded = idle.filter((finding) => meantBy(topic, finding) === undefined);
    if (unneeded.length > 0) await readNeighbours(topic);
    const { breaks, warnings } = linksBrokenBy(topic, unneeded);
    const record = planRefreshedRecords(topic, new Map(unneeded.map(({ name }) => [name, undefined])));
    const line = ({ title, dimension }: Finding): string =>
      `${title} [${dimension}${dimensionsEverUsed(topic).includes(dimension) ? '' : ', which no version has had'}]`;
    const summary =
      unneeded.length > 0
        ? `Moved ${count(unneeded.length, 'finding')} to archive/.`
        : 'Nothing to archive: every finding belongs to a live version.';
    return {
      result: { archived: unneeded.map(({ id }) => id), breaks },
      summary,
      report:
        unneeded.length > 0
          ? section('Findings for archive/, which belong to no live version', unneeded, line).slice(1)
          : [summary],
      warnings: [
        ...idle.flatMap((finding) => misspellingWarnings(topic, finding)),
        ...warnings,
        ...record.warnings,
      ],
      changes: [
        ...record.changes,
        ...planMoves(
          topic.workspace,
          unneeded.map((finding) => ({ path: topic.pathOf(finding), fileRevision: finding.fileRevision })),
          topic.paths.archive,
        ),
      ],
    };
  },
});

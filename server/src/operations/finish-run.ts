import { GATHERED_UNDER } from '../goal/finding';
import { revise, set } from '../json/edits';
import type { ArgumentsOf } from '../shared/operations';
import { count } from '../shared/text';
import { writing } from '../workspace/commit';
import { selectionOf } from '../workspace/membership';
import { lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import { discardRun, loadRun } from '../workspace/run-record';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { recordMembership } from './recording';
import { countsLine, deltaSections, section, statusOf, titleIn, unreadableWarnings } from './reports';
import { requireCorpus, requireCurrent } from './require';

/** After a research run, however it ended: stamps what is new, records membership, and says what closed. */
export function finishRun(topic: Topic, { deltaFile }: ArgumentsOf<'finishRun'>): Outcome<'finishRun'> {
  const run = loadRun(deltaFile, topic.folder);
  const version = requireCurrent(topic);
  const corpus = requireCorpus(topic, topic.recorded);
  const selection = selectionOf(topic, version);
  if (!selection) throw new Refusal(lostInWords(topic, version));
  const known = new Set(run.known);
  const fresh = corpus.findings.filter(
    ({ name, id, aliases, gatheredUnder }) =>
      gatheredUnder === undefined && ![name, id, ...aliases].some((other) => known.has(other)),
  );
  const stamps = fresh.flatMap((finding) => {
    const document = topic.workspace.files.peek(topic.pathOf(finding));
    if (document?.value === undefined)
      throw new Refusal(`${finding.name} is still being written. Try again.`);
    return writing(
      topic.pathOf(finding),
      document,
      revise(document, (current) => set(current, GATHERED_UNDER, run.version)).source,
    );
  });
  const membership = corpus.membership(selection);
  const record = recordMembership(topic, version, membership);
  const closed = {
    gap_dimensions: run.gap_dimensions.filter((dimension) => !membership.gap_dimensions.includes(dimension)),
    stale: corpus.without(run.stale, membership.stale),
  };
  const result = { ...statusOf(topic, version, membership), stamped: fresh.map(({ id }) => id), closed };
  const moved =
    version === run.version && topic.saved?.id === version
      ? []
      : [
          `The goal changed during the run. New findings are stamped with ${run.version}, under which it began.`,
        ];
  return {
    result,
    report: [
      `${topic.name}: ${topic.lineage.label(version)}, after the run`,
      countsLine(membership),
      `Closed: ${count(closed.gap_dimensions.length, 'gap')} and ${closed.stale.length} stale. Still open: ${count(membership.gap_dimensions.length, 'gap')} and ${membership.stale.length} stale.`,
      ...section('Gaps closed', closed.gap_dimensions),
      ...section('No longer to re-verify', closed.stale, titleIn(corpus)),
      ...section(`New findings, stamped with ${run.version}`, fresh, ({ title }) => title),
      ...deltaSections(corpus, membership),
    ],
    warnings: [...moved, ...record.warnings, ...unreadableWarnings(topic, result)],
    changes: [...stamps, ...record.changes],
    afterCommit: () => discardRun(deltaFile),
  };
}

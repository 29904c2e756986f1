import type { Corpus } from '../goal/corpus';
import type { ArgumentsOf } from '../shared/operations';
import { selectionOf } from '../workspace/membership';
import { lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { recordMembership } from './recording';
import { countsLine, section, statusOf, titleIn, unreadableWarnings } from './reports';
import { requireCorpus, requireCurrent, requireFinding } from './require';

function changeExclusions(
  topic: Topic,
  change: (corpus: Corpus, excluded: readonly string[]) => string[],
): Outcome<'exclude' | 'include'> {
  const version = requireCurrent(topic);
  const corpus = requireCorpus(topic, topic.recorded);
  const selection = selectionOf(topic, version);
  if (!selection)
    throw new Refusal(
      `goal.json has an edit of ${version} that is not minted. ${lostInWords(topic, version)} Reshape, restore or recover first.`,
    );
  const membership = corpus.membership({ ...selection, excluded: change(corpus, selection.excluded) });
  const { changes, warnings } = recordMembership(topic, version, membership);
  const result = statusOf(topic, version, membership);
  return {
    result,
    report: [
      `${topic.name}: ${topic.lineage.label(version)}`,
      countsLine(membership),
      ...section('Excluded', membership.excluded, titleIn(corpus)),
    ],
    warnings: [...warnings, ...unreadableWarnings(topic, result)],
    changes,
  };
}

export function exclude(topic: Topic, { findings }: ArgumentsOf<'exclude'>): Outcome<'exclude'> {
  return changeExclusions(topic, (corpus, excluded) =>
    corpus.distinct([...excluded, ...findings.map((id) => requireFinding(topic, id).id)]),
  );
}

export function include(topic: Topic, { findings }: ArgumentsOf<'include'>): Outcome<'include'> {
  // An exclusion can outlive its finding, and must still be possible to lift.
  return changeExclusions(topic, (corpus, excluded) =>
    corpus.without(
      excluded,
      findings.map((id) => (excluded.includes(id) ? id : requireFinding(topic, id).id)),
    ),
  );
}

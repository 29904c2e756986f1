// The findings that a judgement rests on. It expires when one of them changes.
import { sha256 } from '../../base/json/canonical';
import type { Cited } from '../../goal/log';
import { undecided, type CheckResult } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { isMember } from '../../protocol/results';
import { quote } from '../../protocol/text';
import type { Corpus, Selection } from './corpus';
import { claimOf, type Finding } from './finding';
import { membershipStatusesIn } from './membership';
import { requireCorpus, requireFinding } from './require';
import type { Topic } from './topic';

function citeFinding(topic: Topic, finding: Finding): Cited {
  const claim = topic.derive(`claim ${finding.name}`, () =>
    sha256(claimOf(topic.workspace.files.peek(topic.pathOf(finding))?.value)),
  );
  return { id: finding.id, claim, verdict: finding.verdict ?? null };
}

function expiryReason(topic: Topic, corpus: Corpus, selection: Selection, cited: Cited): string | undefined {
  const finding = corpus.find(cited.id);
  const title = quote(topic.locate(cited.id)?.finding.title ?? cited.id);
  if (finding && (finding.verdict ?? null) !== cited.verdict) {
    return `the verdict of ${title} is now ${finding.verdict ?? 'gone'}`;
  }
  if (!finding || !isMember(corpus.statusOf(finding, selection))) return `${title} is no longer a member`;
  return citeFinding(topic, finding).claim === cited.claim ? undefined : `the claim of ${title} has changed`;
}

export function citeMembers(topic: Topic, names: readonly string[], version: string): Cited[] {
  requireCorpus(topic, [version]);
  const cited = [...new Set(names.map((name) => requireFinding(topic, name)))];
  const outsider = cited.find(
    (finding) => !isMember(membershipStatusesIn(topic, version)?.(finding) ?? 'outside'),
  );
  if (outsider) throw new Refusal(`Not a member of ${version}, so nothing can rest on it: ${outsider.title}`);

  return cited.map((finding) => citeFinding(topic, finding));
}

export function followCited(
  topic: Topic,
  cited: readonly Cited[],
  selection: Selection,
): CheckResult | string[] {
  const { corpus } = topic;
  if (!corpus) return undecided('not counted yet');

  const expiry = cited.map((each) => expiryReason(topic, corpus, selection, each)).find(Boolean);
  return expiry ? undecided(`expired: ${expiry}`) : cited.map(({ id }) => topic.currentId(id));
}

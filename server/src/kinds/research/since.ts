// What has become of a topic's findings since a commit.
import { noFindingChanges, type FindingChanges, type Violation } from '../../goal/findings';
import { HISTORY } from '../../goal/rules/history';
import { contentOf } from '../../goal/versions';
import { isMember } from '../../protocol/results';
import { quote } from '../../protocol/text';
import { exclusionOf, exclusionsOf, withoutExclusions, type Exclusions } from './exclusions';
import { GATHERED_UNDER, type Finding } from './finding';
import { membershipStatusesIn } from './membership';
import { titleIn } from './rows';
import type { Topic } from './topic';

export function findingsSince(then: Topic | undefined, now: Topic): FindingChanges {
  const changes = noFindingChanges();

  for (const { id, title, verdict = 'not verified', attempted, aliases } of now.everyFinding) {
    const was = [id, ...aliases].map((name) => then?.locate(name)).find(Boolean);
    const isReverified =
      was &&
      ((was.finding.verdict ?? 'not verified') !== verdict ||
        (attempted !== undefined && was.finding.attempted !== attempted));
    if (!was) {
      changes.added.push({ id, title, note: verdict });
    } else if (isReverified) {
      changes[verdict === 'falsified' ? 'falsified' : 'reverified'].push({
        id,
        title,
        note: verdict === 'falsified' ? '' : verdict,
      });
    }
    if (was && was.setAsideIn !== 'archive' && now.locate(id)?.setAsideIn === 'archive') {
      changes.archived.push({ id, title, note: '' });
    }
  }
  for (const { id, title } of then?.everyFinding ?? []) {
    if (!now.locate(id)) changes.removed.push({ id, title, note: '' });
  }
  const currentExclusions = (topic: Topic | undefined): Exclusions =>
    topic?.lineage.current ? exclusionsOf(topic, topic.lineage.current) : new Map();
  const had = currentExclusions(then);
  const has = currentExclusions(now);
  const beyond = (some: Exclusions, others: Exclusions): FindingChanges['added'] =>
    [...withoutExclusions(now, some, [...others.keys()])].map(([id, note = '']) => ({
      id,
      title: titleIn(now)(id),
      note,
    }));
  return { ...changes, excluded: beyond(has, had), included: beyond(had, has) };
}

/** A version that the records no longer show is still live: deleting it retires nothing. */
function liveVersionOf(then: Topic, now: Topic, finding: Finding): string | undefined {
  const serves = (topic: Topic, version: string): boolean =>
    !now.lineage.isRetired(version) &&
    !exclusionOf(topic, version, finding.id) &&
    isMember(membershipStatusesIn(topic, version)?.(finding) ?? 'outside');
  return (
    now.lineage.versions.findLast((version) => serves(now, version)) ??
    then.lineage.versions.findLast((version) => !contentOf(now, version) && serves(then, version))
  );
}

export function* findingViolations(then: Topic, now: Topic, ref: string): Generator<Violation> {
  for (const finding of then.everyFinding) {
    // A finding that was renamed or archived is followed by its id.
    const moved = now.locate(finding.id);
    const origin = finding.gatheredUnder;
    const live = moved || !now.corpus ? undefined : liveVersionOf(then, now, finding);
    if (live) {
      yield [
        HISTORY.findingRemoved,
        'finding',
        now.pathOf(finding),
        `${quote(finding.title)} served the live version ${live}, and was removed since ${ref}.`,
      ];
    }
    if (moved && origin !== undefined && moved.finding.gatheredUnder !== origin) {
      yield [
        HISTORY.originRewritten,
        'finding',
        moved.path,
        `"gathered_under" was ${origin} at ${ref}, and must never change.`,
        GATHERED_UNDER,
      ];
    }
  }
}

// The log says what is excluded. Members files mirror it, and are the only record of what others excluded.
import { eventsUpTo } from '../../goal/life';
import type { ExclusionEvent } from '../../goal/log';
import type { Topic } from './topic';

/** Reasons, by the name that each finding was excluded under. */
export type Exclusions = ReadonlyMap<string, string | undefined>;

/**
 * The members files that speak for a version, oldest first. Goalpost carries exclusions into each version
 * that it mints, so that version's file is the whole story. The harness carries none.
 */
export function excludingVersions(topic: Topic, version: string): string[] {
  const minted = topic.derive(
    'minted',
    () => new Set(topic.log.events.flatMap((entry) => (entry.event === 'minted' ? [entry.version] : []))),
  );
  const chain = new Set([version]);
  for (const link of chain) {
    if (!minted.has(link) || !topic.membersFile(link)) {
      chain.add(topic.lineage.step(link)?.supersedes ?? link);
    }
  }
  return [...chain].filter((link) => topic.membersFile(link)).reverse();
}

/** The last word of the log on each finding, by its present id, up to a version.  */
export function loggedDecisions(topic: Topic, version: string): Map<string, ExclusionEvent> {
  return new Map(
    eventsUpTo(topic, version).flatMap((entry) =>
      entry.event === 'excluded' || entry.event === 'included'
        ? [[topic.currentId(entry.finding), entry]]
        : [],
    ),
  );
}

export function exclusionsOf(topic: Topic, version: string): Exclusions {
  return topic.derive(`exclusions ${version}`, () => {
    const logged = loggedDecisions(topic, version);
    const names = new Map<string, string>();
    for (const holder of excludingVersions(topic, version)) {
      for (const name of topic.membersFile(holder)?.excluded ?? []) {
        const id = topic.currentId(name);
        // Include rewrites its own version's file, so a name that is still there was put back afterwards.
        const lifted = logged.get(id)?.event === 'included' && logged.get(id)?.version !== holder;
        if (!lifted && !names.has(id)) names.set(id, name);
      }
    }
    for (const [id, { event, finding }] of logged) {
      if (event === 'excluded' && !names.has(id)) names.set(id, finding);
    }
    return new Map([...names].map(([id, name]) => [name, logged.get(id)?.reason]));
  });
}

export function withExclusions(
  topic: Topic,
  base: Exclusions,
  more: Iterable<readonly [string, string | undefined]>,
): Exclusions {
  const names = new Map([...base.keys()].map((name) => [topic.currentId(name), name]));
  const joined = new Map(base);
  for (const [given, reason] of more) {
    const name = names.get(topic.currentId(given)) ?? given;
    names.set(topic.currentId(given), name);
    joined.set(name, reason ?? joined.get(name));
  }
  return joined;
}

export function withoutExclusions(topic: Topic, base: Exclusions, lifted: readonly string[]): Exclusions {
  const ids = new Set(lifted.map((name) => topic.currentId(name)));
  return new Map([...base].filter(([name]) => !ids.has(topic.currentId(name))));
}

/** The lines that make the log say `wanted`. They take in whatever only a members file had recorded. */
export function exclusionEvents(topic: Topic, version: string, wanted: Exclusions): ExclusionEvent[] {
  const current = topic.lineage.current ?? version;
  const logged = loggedDecisions(topic, current);
  const said = (name: string): ExclusionEvent | undefined => logged.get(topic.currentId(name));
  const lifted = [...withoutExclusions(topic, exclusionsOf(topic, current), [...wanted.keys()]).keys()];
  return [
    ...lifted.map((finding): ExclusionEvent => ({ event: 'included', version, finding })),
    ...[...wanted]
      .filter(([name, reason]) => said(name)?.event !== 'excluded' || said(name)?.reason !== reason)
      .map(([finding, reason]): ExclusionEvent => ({
        event: 'excluded',
        version,
        finding,
        ...(reason && { reason }),
      })),
  ];
}

export function exclusionOf(
  topic: Topic,
  version: string,
  id: string,
): { reason: string | undefined } | undefined {
  const byId = topic.derive(
    `reasons ${version}`,
    () =>
      new Map([...exclusionsOf(topic, version)].map(([name, reason]) => [topic.currentId(name), { reason }])),
  );
  return byId.get(id);
}

export function exclusionInWords({ reason }: { reason: string | undefined }): string {
  return reason === undefined ? 'excluded' : `excluded: ${reason}`;
}

// A topic's findings, as the rest of a goal's machinery asks about them.
import type { Findings } from '../../goal/findings';
import type { TopicSummary } from '../../protocol/results';
import { citeMembers, followCited } from './citing';
import { decideCount } from './counting';
import { versionCountsInWords } from './counts';
import { fateOfFindings } from './evidence';
import { foreignTargets, readNeighbours } from './links';
import { countsOf, exclusionsOfText, membershipBlocker, selectionFor } from './membership';
import { idsIn, newSince } from './origins';
import { planUpkeep } from './recording';
import { requireCorpus } from './require';
import { linkIn, unreadableIn } from './rows';
import { findingsSince, findingViolations } from './since';
import { suspectFilesIn } from './suspects';
import { asTopic, Topic } from './topic';
import { compareMembers, planMembersOfDraft, planMembersOfMerge, statusOfMembers } from './versions';

async function loadFindings({ index, setAsideFolders }: Topic): Promise<boolean> {
  const indexes = [index, ...setAsideFolders.map((folder) => folder.index)];
  for (const each of indexes) await each.complete();
  return !indexes.some(({ paused }) => paused);
}

function countSetAside({ corpus, setAsideFolders, archive }: Topic): TopicSummary['set_aside'] {
  const inPlace = corpus?.findings.filter(({ verdict }) => verdict === 'falsified').length ?? 0;
  const inQuarantine = setAsideFolders[1]?.corpus?.findings.length ?? 0;
  return { falsified: inPlace + inQuarantine, archived: archive?.findings.length ?? 0 };
}

export function findingsOf(topic: Topic): Findings {
  const { corpus, entries = [] } = topic;

  return {
    isLoaded: topic.isLoaded,
    load: () => loadFindings(topic),
    loadForRules: async () => (foreignTargets(topic).size > 0 ? readNeighbours(topic) : undefined),
    require: (versions) => requireCorpus(topic, versions),
    obstacle(version) {
      const blocker = membershipBlocker(topic, version);
      return blocker && `${blocker.file} is unreadable: ${blocker.cause}`;
    },
    unreadable: () => unreadableIn(topic),
    suspectFiles: () => suspectFilesIn(topic),

    files: () => entries.map((entry) => ({ path: topic.pathOf(entry), fileRevision: entry.fileRevision })),
    ids: () => idsIn(topic),
    withoutOrigin: (known) => corpus && newSince(corpus, known),
    link: linkIn(topic),
    exclusions: (goal) => [...exclusionsOfText(topic, goal)].map(([id, reason = null]) => ({ id, reason })),
    counts: (version) => countsOf(topic, version),
    countsInWords: (version) => versionCountsInWords(topic, version),
    setAside: () => topic.derive('set aside', () => countSetAside(topic)),

    count: (goal, past, method) => decideCount(topic, goal, selectionFor(topic, goal, past), method),
    cite: (names, version) => citeMembers(topic, names, version),
    follow: (cited, goal, past) => followCited(topic, cited, selectionFor(topic, goal, past)),
    fate: (receipt) => (topic.isLoaded && corpus ? fateOfFindings(topic, receipt) : undefined),

    status: (...args) => statusOfMembers(topic, ...args),
    compare: (...args) => compareMembers(topic, ...args),
    changesSince: (then) => findingsSince(asTopic(then), topic),
    violationsSince: (then, ref) => (then instanceof Topic ? findingViolations(then, topic, ref) : []),

    planMint: (...args) => planMembersOfDraft(topic, ...args),
    planMerge: (...args) => planMembersOfMerge(topic, ...args),
    planUpkeep: () => planUpkeep(topic),
  };
}

// A research goal gathers findings, and each version reuses those that still serve it.
import { sha256 } from '../../base/json/canonical';
import { workTreeOf } from '../../base/store/repository';
import { commandFolder } from '../../goal/checks/command-folder';
import { methodIn } from '../../goal/checks/verify';
import { codeEvidenceOf } from '../../goal/evidence/code';
import type { Evidence, Fingerprint } from '../../goal/evidence/evidence';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { checksOf, type GoalKind } from '../../goal/kind';
import { checksReport } from '../../goal/reports/checks';
import { claimsGoal } from './claims';
import { FindingsEvidence } from './evidence';
import { countLenses } from './lenses';
import { selectionFor, selectionOfText } from './membership';
import { asTopic } from './topic';

function joinFingerprints(first: Fingerprint, second: Fingerprint): Fingerprint {
  if (first.value === undefined) return first;
  if (second.value === undefined) return second;
  return { value: sha256(`${first.value} ${second.value}`) };
}

function combineEvidence(first: Evidence, second: Evidence): Evidence {
  return {
    noun: `${first.noun} or ${second.noun}`,
    async observe() {
      const ofFirst = await first.observe();
      const ofSecond = await second.observe();
      return {
        fingerprint: joinFingerprints(ofFirst.fingerprint, ofSecond.fingerprint),
        files: (of) => ofFirst.files(of) ?? ofSecond.files(of),
      };
    },
    async load(receipt) {
      await first.load(receipt);
      await second.load(receipt);
    },
    fingerprint: () => joinFingerprints(first.fingerprint(), second.fingerprint()),
    fingerprintIn: (receipt) => joinFingerprints(first.fingerprintIn(receipt), second.fingerprintIn(receipt)),
    unsaved: () => [...first.unsaved(), ...second.unsaved()],
    subjects: () => [...first.subjects(), ...second.subjects()],
    changesSince: async (receipt) => [
      ...(await first.changesSince(receipt)),
      ...(await second.changesSince(receipt)),
    ],
  };
}

/** Nothing shows what a command reads, so a goal that has one rests on the code too, where there is a repository. */
function evidenceOf(folder: GoalFolder, goal: Goal, past: boolean): Evidence {
  const code = codeEvidenceOf(folder, goal);
  const topic = asTopic(folder);
  if (!topic) return code;

  const findings = new FindingsEvidence(topic, selectionFor(topic, goal, past));
  const hasCommand = checksOf(goal).some(({ verify }) => methodIn(topic, verify).kind === 'command');
  const runIn = commandFolder(topic, goal);
  const isInRepository = (): boolean =>
    topic.derive(`in git ${runIn}`, () => workTreeOf(topic.workspace, runIn) !== undefined);

  return hasCommand && isInRepository() ? combineEvidence(findings, code) : findings;
}

export const research: GoalKind = {
  name: 'research',
  claims: claimsGoal,
  schema: 'goal',
  evidence: evidenceOf,
  holdsAgent: ({ requiresMet }) => requiresMet,
  needsPerson: false,
  words: { unminted: 'not minted' },

  // Gaps and stale findings stand beside the verdict, and count only where a check asks.
  report(folder, goal, decision) {
    const topic = asTopic(folder);
    const { stale = 0, gap = [] } = topic?.corpus?.counts(selectionOfText(topic, goal)) ?? {};
    return checksReport(
      folder,
      goal,
      decision,
      stale + gap.length > 0 ? ` (${stale} stale, ${gap.length} gap)` : '',
    );
  },

  lenses(folder, goal, states, verdicts) {
    const topic = asTopic(folder);
    if (!topic) return [...states, ...verdicts];

    const [counts, ...tallies] = countLenses(topic, goal);
    return [...states.toSpliced(1, 0, counts), ...verdicts, ...tallies];
  },
};

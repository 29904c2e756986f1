// The tests check of a task: what its results come to. Running them is left to task/.
import { isDeepStrictEqual } from 'node:util';
import type { CheckResult } from '../../base/shell/result';
import type { Task } from '../../kinds/task/task';
import type { CheckState, CheckStatus } from '../../protocol/proof';
import { TEST_GROUPS, type TestsResult } from '../../protocol/tests';

export interface TestsMethod {
  kind: 'tests';
  command: string;
}

export function parseTests(verify: string): TestsMethod | undefined {
  const command = /^pinned tests [0-9a-f]{12}: (.*)$/s.exec(verify)?.[1];
  return command === undefined ? undefined : { kind: 'tests', command };
}

function statusOfTests({ counts, refactor }: TestsResult): CheckStatus {
  const hasProgress = refactor || counts.fixed > 0;
  return hasProgress && counts.open + counts.broken === 0 ? 'met' : 'unmet';
}

function testsInWords({ counts, refactor, whole_command: isWholeCommand }: TestsResult): string {
  const groups = TEST_GROUPS.filter((group) => counts[group] > 0).map((group) => `${counts[group]} ${group}`);
  const lacksProgress = !refactor && counts.fixed + counts.open === 0;
  const suite = isWholeCommand ? 'the whole command counts as one test' : `${counts.passing} passing`;
  return [...(lacksProgress ? ['nothing fixed'] : []), ...groups, suite].join(', ');
}

export function decideTests(tests: TestsResult): CheckResult {
  return { status: statusOfTests(tests), observed: tests.counts.fixed, note: testsInWords(tests), tests };
}

export function testsFollowFromEvidence({ status, tests }: CheckState): boolean {
  return tests !== undefined && statusOfTests(tests) === status;
}

/** Whether whatever meets `now` is sure to meet `was`: it pins the same, and excuses no more. */
export function isTaskAsStrict(now: Task, was: Task): boolean {
  const pinsOf = ({ command, report, baseline, accepted }: Task): unknown => [
    command,
    report,
    baseline,
    accepted,
  ];
  const exceptionsOf = ({ files }: Task): string[] => files.filter((pattern) => pattern.startsWith('!'));
  const patternsOf = ({ files }: Task): string[] => files.filter((pattern) => !pattern.startsWith('!'));
  const isWithinList = (some: string[], all: string[]): boolean => some.every((each) => all.includes(each));
  return (
    isDeepStrictEqual(pinsOf(now), pinsOf(was)) &&
    isWithinList(patternsOf(was), patternsOf(now)) &&
    isWithinList(exceptionsOf(now), exceptionsOf(was)) &&
    isWithinList(now.knownFailures, was.knownFailures) &&
    (was.refactor || !now.refactor)
  );
}

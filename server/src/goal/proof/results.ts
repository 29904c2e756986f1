// What each command check gave when it was run, with the fingerprint of the evidence that it ran on. They are
// kept in the user's folder, where the editor, the command and the hook all read them, and nowhere else:
// a command's output may hold a secret.
import { join } from 'node:path';
import { sha256 } from '../../base/json/canonical';
import { arrayOf, type JsonObject, numberOf, objectOf, prettyJson, stringOf } from '../../base/json/values';
import type { Reader } from '../../base/store/files';
import { userFileFor } from '../../base/store/user-folder';
import { type CheckResult, checkStatusOf } from '../../protocol/proof';
import { commandFolder } from '../checks/command-folder';
import { readTestsResult, testsToStore } from '../checks/tests-record';
import type { Fingerprint } from '../evidence/evidence';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';

/** One run of one check's command. */
export interface CommandRun {
  result: CheckResult;
  fingerprint: Fingerprint;
  at: string;
  byGuard?: boolean;
}

const FORMAT = 1;
/** Enough that going back to a recent branch finds its result. */
const MOST_KEPT = 10;

export function resultsFolderOf(topic: GoalFolder): string {
  return topic.derive('results folder', () => userFileFor(topic.workspace, topic.folder, 'results'));
}

/** A file for each check, so that two programs that run different checks never write the same one. */
function resultsFileOf(topic: GoalFolder, goal: Goal, verify: string): string {
  const key = `${commandFolder(topic, goal)}\0${verify}`;
  return topic.derive(`results file ${key}`, () =>
    join(resultsFolderOf(topic), `${sha256(key).slice(0, 24)}.json`),
  );
}

export function checkResultFrom({ status, observed, note, output, tests }: JsonObject): CheckResult {
  return {
    status: checkStatusOf(status),
    observed: numberOf(observed) ?? null,
    note: stringOf(note) ?? '',
    output: stringOf(output),
    tests: readTestsResult(tests),
  };
}

function runFrom(value: unknown): CommandRun {
  const { fingerprint, at, by_guard: byGuard } = objectOf(value);
  return {
    result: checkResultFrom(objectOf(value)),
    fingerprint:
      typeof fingerprint === 'string'
        ? { value: fingerprint }
        : { value: undefined, reason: 'it is not known what it ran on' },
    at: stringOf(at) ?? '',
    byGuard: byGuard === true,
  };
}

const readRuns: Reader<CommandRun[]> = ({ value }) => {
  const { format, runs } = objectOf(value);
  return format === FORMAT ? arrayOf(runs).map(runFrom) : [];
};

/** Oldest first. */
export function storedRuns(topic: GoalFolder, goal: Goal, verify: string): CommandRun[] {
  return topic.workspace.files.readSaved(resultsFileOf(topic, goal, verify), readRuns) ?? [];
}

/** It takes the place of any earlier run on the same evidence. Throws where the user's folder cannot be written. */
export function storeRun(topic: GoalFolder, goal: Goal, verify: string, run: CommandRun): void {
  const { workspace } = topic;
  const path = resultsFileOf(topic, goal, verify);
  workspace.changed(path);
  const others = storedRuns(topic, goal, verify).filter(
    ({ fingerprint }) => fingerprint.value !== run.fingerprint.value,
  );
  const runs = [...others, run].slice(-MOST_KEPT).map(({ result, fingerprint, at, byGuard }) => ({
    ...result,
    tests: result.tests && testsToStore(result.tests),
    fingerprint: fingerprint.value ?? null,
    at,
    by_guard: byGuard || undefined,
  }));

  workspace.host.savePrivately(path, prettyJson({ format: FORMAT, verify, runs }));
  workspace.changed(resultsFolderOf(topic));
}

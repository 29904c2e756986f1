// What operations need of a topic, each with the refusal for when it is not so.
import { basename } from 'node:path';
import type { Corpus } from '../goal/corpus';
import type { Finding } from '../goal/finding';
import { readGoal, type Goal } from '../goal/goal';
import type { JsonDocument } from '../json/document';
import { problemsOf } from '../rules/diagnose';
import { listed, quote } from '../shared/text';
import { obstacleTo } from '../workspace/membership';
import { Refusal } from '../shared/refusal';
import { subjectOf, type Subject } from '../workspace/subject';
import type { Topic } from '../workspace/topic';

export function requireCorpus(topic: Topic, versions: readonly string[]): Corpus {
  const obstacle = ['', ...versions].map((version) => obstacleTo(topic, version)).find(Boolean);
  if (obstacle) throw new Refusal(obstacle);
  if (!topic.corpus)
    throw new Refusal('The findings are still being read, or reading them was cancelled. Try again.');
  return topic.corpus;
}

export function requireGoalIn(document: JsonDocument | undefined, name: string): Goal {
  if (!document) throw new Refusal(`${name} does not exist.`);
  const [fault] = document.faults;
  const goal = readGoal(document);
  if (!goal)
    throw new Refusal(
      `${name} is not a valid goal: ${fault ? document.describe(fault) : 'it has no goal_statement, dimensions or completion_condition.'}`,
    );
  return goal;
}

export function refuseErrors(subject: Subject, what: string): void {
  const errors = problemsOf(subject, 'error');
  if (errors.length > 0)
    throw new Refusal(
      `${what}: ${listed(
        errors.map((error) => subject.document.describe(error)),
        3,
      )}`,
    );
}

/** goal.json as the user sees it, unsaved edits included. */
export function requireGoal(topic: Topic): Goal {
  return requireGoalIn(topic.workspace.files.peek(topic.paths.goal), 'goal.json');
}

export function requireCurrent(topic: Topic): string {
  return topic.lineage.current ?? requireGoal(topic).id;
}

/** goal.json, where it is the current version and sound. */
export function requireMinted(topic: Topic): Goal {
  const goal = requireGoal(topic);
  const current = requireCurrent(topic);
  if (goal.id !== current)
    throw new Refusal(`goal.json has an edit of ${current} that is not minted. Reshape or restore it first.`);
  if (topic.saved?.id !== current) throw new Refusal('goal.json has unsaved changes. Save it first.');
  refuseErrors(
    subjectOf(topic.workspace, topic.paths.goal, goal.document, 'goal'),
    'goal.json is not a valid goal',
  );
  return topic.saved;
}

/** By id, alias, or the first digits of an id. */
export function requireVersion({ lineage, name }: Topic, wanted: string): string {
  const prefix = `gv-${wanted.replace(/^gv-/, '')}`;
  const aliased = lineage.aliased(wanted);
  const [version, other] = aliased
    ? [aliased]
    : lineage.versions.filter((id) => prefix.length > 6 && id.startsWith(prefix));
  if (!version || other)
    throw new Refusal(
      `${quote(wanted)} does not name one version of ${name}. It has ${listed(lineage.versions.toReversed())}.`,
    );
  return version;
}

/** By id, alias, file name, or the end of an id. */
export function requireFinding(topic: Topic, wanted: string, index = topic.index): Finding {
  const { freshness, now } = requireCorpus(topic, []);
  const corpus = index.corpus(freshness, now);
  const isNamed = ({ name }: { name: string }): boolean =>
    name === basename(wanted) || name === `${wanted}.json`;
  const byId = corpus?.find(wanted);
  const matches = byId
    ? [byId]
    : (corpus?.findings ?? []).filter((finding) => isNamed(finding) || finding.id.endsWith(`:${wanted}`));
  const [finding, other] = matches;
  if (!finding) {
    const file = index.entries?.find(isNamed);
    throw new Refusal(
      file
        ? `${file.name} is not counted: ${file.trouble ?? 'another file has its id.'}`
        : `No finding in ${basename(index.folder)}/ has the id, alias or file name ${JSON.stringify(wanted)}.`,
    );
  }
  if (other)
    throw new Refusal(`${quote(wanted)} could be ${listed(matches.map(({ id }) => id))}. Give the whole id.`);
  return finding;
}

export function requireText(value: string | undefined, name: string): string {
  if (!value?.trim()) throw new Refusal(`${name} must not be blank.`);
  return value.trim();
}

export function requireOneOf(value: string, options: readonly string[], name: string): string {
  if (!options.includes(value))
    throw new Refusal(`${quote(value)} is not ${name}. Use one of ${listed(options, 12)}.`);
  return value;
}

// What operations need of a topic, each with the refusal for when it is not so.
import { basename, isAbsolute, join } from 'node:path';
import { readGoal, type Goal } from '../goal/goal';
import { goalState } from '../goal/goal-state';
import type { JsonDocument } from '../json/document';
import { sourceFault } from '../protocol/names';
import { Refusal } from '../protocol/refusal';
import { listed, quote } from '../protocol/text';
import { subjectOf, type Subject } from '../rules/context/context';
import { problemsOf } from '../rules/diagnose';
import { SHELVES } from '../store/layout';
import type { Workspace } from '../store/workspace';
import { unsavedIn } from '../write/commit';
import type { Corpus } from './corpus';
import type { Finding } from './finding';
import type { FindingIndex } from './finding-index';
import type { IndexEntry } from './index-entry';
import { obstacleTo } from './membership';
import { topicNamed, topicsAtHand } from './nearby';
import type { Located, Topic } from './topic';

export async function requireTopic(workspace: Workspace, given: string | undefined): Promise<string> {
  const [folder, ...others] =
    given === undefined ? await topicsAtHand(workspace) : [topicNamed(workspace, given)];
  if (folder !== undefined && others.length === 0) return folder;
  if (given !== undefined)
    throw new Refusal(
      `${given} is not in a topic: no folder there holds a goal.json that is a research goal.`,
    );
  const names = [folder ?? [], others].flat().map((each) => basename(each ?? ''));
  throw new Refusal(
    names.length > 0
      ? `Name the topic: ${listed(names)}.`
      : 'There is no topic here. `goalpost init` starts one.',
    'usage',
  );
}

/** A line that cannot be read may be a retirement or an exclusion, so nothing is decided without it. */
export function requireLog({
  log: {
    unreadable: [line],
    document,
  },
}: Topic): void {
  if (line)
    throw new Refusal(
      `The log is damaged, and must be mended first: goals/lineage.jsonl, ${document?.describe(line)}`,
    );
}

export function requireCorpus(topic: Topic, versions: readonly string[]): Corpus {
  const obstacle = ['', ...versions].map((version) => obstacleTo(topic, version)).find(Boolean);
  if (obstacle) throw new Refusal(`${obstacle.file} is unreadable: ${obstacle.cause}`);
  if (!topic.corpus || !topic.settled)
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
  return requireGoalIn(topic.workspace.files.unsaved(topic.paths.goal) ?? topic.savedText, 'goal.json');
}

export function refuseTwoDrafts({ workspace, paths }: Topic): void {
  if (workspace.files.hasTwoDrafts(paths.goal))
    throw new Refusal(
      'There are two drafts: goal.json changed on disk while it had unsaved edits. Choose one first.',
      'two-drafts',
      paths.goal,
    );
}

export function requireCurrent(topic: Topic): string {
  return topic.lineage.current ?? requireGoal(topic).id;
}

/** goal.json, where it is the current version and sound. */
export function requireMinted(topic: Topic): Goal {
  refuseTwoDrafts(topic);
  const goal = requireGoal(topic);
  if (!['current', 'restamped'].includes(goalState(topic.lineage, goal)))
    throw new Refusal(
      `goal.json has an edit of ${requireCurrent(topic)} that is not minted. Reshape or restore it first.`,
    );
  if (topic.saved?.id !== goal.id) throw unsavedIn('goal.json', topic.paths.goal);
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
  if (aliased.length > 1)
    throw new Refusal(`The alias ${quote(wanted)} is ambiguous: it names ${listed(aliased)}. Give the id.`);
  const [version, other] =
    aliased.length > 0
      ? aliased
      : lineage.versions.filter((id) => prefix.length > 6 && id.startsWith(prefix));
  if (!version || other)
    throw new Refusal(
      `${quote(wanted)} does not name one version of ${name}. It has ${listed(lineage.versions.toReversed())}.`,
    );
  return version;
}

function matchesIn(
  index: FindingIndex,
  entries: readonly IndexEntry[],
  corpus: Corpus | undefined,
  wanted: string,
): Finding[] {
  const byId = corpus?.find(wanted);
  if (byId) return corpus?.duplicates.get(byId.id) ?? [byId];
  const isNamed = ({ name }: IndexEntry): boolean =>
    isAbsolute(wanted)
      ? wanted === join(index.folder, name)
      : name === basename(wanted) || name === `${wanted}.json`;
  const file = entries.find(isNamed);
  if (file && !file.finding) throw new Refusal(`${file.name} is not counted: ${file.trouble}`);
  return file?.finding
    ? [file.finding]
    : (corpus?.findings.filter(({ id }) => id.endsWith(`:${wanted}`)) ?? []);
}

/** By id, alias, file name, or the end of an id, in the first of `places` that has it. Several files may share its id. */
export function requireFindings(
  topic: Topic,
  wanted: string,
  places = ['findings'],
): [Located, ...Located[]] {
  requireCorpus(topic, []);
  for (const { name, index, corpus } of [
    { name: 'findings', index: topic.index, corpus: topic.corpus },
    ...topic.shelves,
  ]) {
    const entries = (index === topic.index ? topic.entries : index.entries) ?? [];
    const matches = places.includes(name) ? matchesIn(index, entries, corpus, wanted) : [];
    const ids = [...new Set(matches.map(({ id }) => id))];
    if (ids.length > 1) throw new Refusal(`${quote(wanted)} could be ${listed(ids)}. Give the whole id.`);
    const [first, ...rest] = matches.map((finding) => ({
      finding,
      path: join(index.folder, finding.name),
      shelf: index === topic.index ? undefined : name,
    }));
    if (first) return [first, ...rest];
  }
  throw new Refusal(
    `No finding in ${places.map((name) => `${name}/`).join(' or ')} has the id, alias or file name ${JSON.stringify(wanted)}.`,
  );
}

export const ANYWHERE = ['findings', ...SHELVES];

export function requireFinding(topic: Topic, wanted: string, places?: string[]): Finding {
  return requireFindings(topic, wanted, places)[0].finding;
}

/** The one file to change. */
export function requireFindingFile(topic: Topic, wanted: string, places?: string[]): Located {
  const files = requireFindings(topic, wanted, places);
  if (files.length > 1)
    throw new Refusal(
      `Several files have that id: ${listed(files.map(({ finding }) => finding.name))}. Name the file.`,
    );
  return files[0];
}

/** A finding's saved text, which must still be the one that the topic was read from. */
export function requireSavedText({ workspace }: Topic, path: string, { name, stamp }: Finding): JsonDocument {
  if (workspace.files.unsaved(path)) throw unsavedIn(name, path);
  const file = workspace.host.readStamped(path);
  if (file?.stamp !== stamp) throw new Refusal(`${name} is being rewritten. Try again.`, 'changed');
  return file.document;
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

/** As a schema's `uri` format wants it: ASCII, with the rest escaped. */
export function requireSource(url: string): string {
  const fault = sourceFault(url);
  if (fault) throw new Refusal(fault);
  return new URL(url.trim()).href.replace(/[|^`{}\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

export function versionOrCurrent(topic: Topic, wanted: string | undefined): string {
  return wanted === undefined ? requireCurrent(topic) : requireVersion(topic, wanted);
}

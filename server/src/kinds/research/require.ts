// What operations need of a topic, each with the refusal for when it is not so.
import { basename, isAbsolute, join } from 'node:path';
import type { JsonDocument } from '../../base/json/document';
import { MAX_BYTES } from '../../base/json/limits';
import { SET_ASIDE_FOLDERS } from '../../base/store/layout';
import { unsavedIn } from '../../base/write/commit';
import { Refusal } from '../../protocol/refusal';
import { listed, quote } from '../../protocol/text';
import type { Corpus } from './corpus';
import type { Finding } from './finding';
import type { FindingIndex } from './finding-index';
import type { IndexEntry } from './index-entry';
import { membershipBlocker } from './membership';
import type { Located, Topic } from './topic';

export function requireCorpus(topic: Topic, versions: readonly string[]): Corpus {
  const obstacle = ['', ...versions].map((version) => membershipBlocker(topic, version)).find(Boolean);
  if (obstacle) throw new Refusal(`${obstacle.file} is unreadable: ${obstacle.cause}`);
  if (!topic.corpus || !topic.isLoaded) {
    throw new Refusal('The findings are still being read, or reading them was cancelled. Try again.');
  }
  return topic.corpus;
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
  if (file && !file.finding) throw new Refusal(`${file.name} is not counted: ${file.problem}`);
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
    ...topic.setAsideFolders,
  ]) {
    const entries = (index === topic.index ? topic.entries : index.entries) ?? [];
    const matches = places.includes(name) ? matchesIn(index, entries, corpus, wanted) : [];
    const ids = [...new Set(matches.map(({ id }) => id))];
    if (ids.length > 1) throw new Refusal(`${quote(wanted)} could be ${listed(ids)}. Give the whole id.`);
    const [first, ...rest] = matches.map((finding) => ({
      finding,
      path: join(index.folder, finding.name),
      setAsideIn: index === topic.index ? undefined : name,
    }));
    if (first) return [first, ...rest];
  }
  throw new Refusal(
    `No finding in ${places.map((name) => `${name}/`).join(' or ')} has the id, alias or file name ${JSON.stringify(wanted)}.`,
  );
}

export const ANYWHERE = ['findings', ...SET_ASIDE_FOLDERS];

export function requireFinding(topic: Topic, wanted: string, places?: string[]): Finding {
  return requireFindings(topic, wanted, places)[0].finding;
}

/** The one file to change. */
export function requireFindingFile(topic: Topic, wanted: string, places?: string[]): Located {
  const files = requireFindings(topic, wanted, places);
  if (files.length > 1) {
    throw new Refusal(
      `Several files have that id: ${listed(files.map(({ finding }) => finding.name))}. Name the file.`,
    );
  }
  return files[0];
}

/** A finding's saved text, which must still be the one that the topic was read from. */
export function requireSavedText(
  { workspace }: Topic,
  path: string,
  { name, fileRevision }: Finding,
): JsonDocument {
  if (workspace.files.unsaved(path)) throw unsavedIn(name, path);
  const file = workspace.host.readWithRevision(path, MAX_BYTES);
  if (file?.fileRevision !== fileRevision) {
    throw new Refusal(`${name} is being rewritten. Try again.`, 'changed');
  }
  return file.document;
}

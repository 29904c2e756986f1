// A topic's file, with the findings and the harness's config that research knows of.
import { basename, dirname, isAbsolute } from 'node:path';
import { isWithin } from '../../base/store/paths';
import { declareRule, type DeclareRule } from '../../core/rule';
import type { TopicFile } from '../../goal/file';
import type { HarnessConfig } from './config';
import { readFinding, type Finding } from './finding';
import { asTopic, configAbove, type Topic } from './topic';

type FindingPlace = 'findings' | 'set aside' | 'astray' | 'alone';

export type ResearchFile = TopicFile & {
  topic: Topic | undefined;
  config: HarnessConfig | undefined;
  /** These two say something only of a finding's file. */
  finding: Finding | undefined;
  place: FindingPlace;
};

export function placeOf(key: string, topic: Topic | undefined): FindingPlace {
  if (!topic) return 'alone';
  if (dirname(key) === topic.paths.findings) return 'findings';
  if (topic.setAsideFolders.some(({ index }) => index.folder === dirname(key))) return 'set aside';
  return dirname(key) === topic.folder || isWithin(key, topic.paths.findings) ? 'astray' : 'alone';
}

/** Every rule asks for the same file. */
const refined = new WeakMap<TopicFile, ResearchFile>();

export function researchFileOf(file: TopicFile): ResearchFile {
  const known = refined.get(file);
  if (known) return known;

  const { workspace, key, document, kind } = file;
  const topic = asTopic(file.topic);
  const isLoose = !file.topic && kind === 'goal' && isAbsolute(key);
  const config = isLoose ? configAbove(workspace, dirname(key)) : topic?.config;
  const finding = kind === 'finding' ? readFinding(document.value, basename(key)) : undefined;

  const result = { ...file, topic, config, finding, place: placeOf(key, topic) };
  refined.set(file, result);
  return result;
}

export const researchRule: DeclareRule<ResearchFile> = (definition) => {
  const rule = declareRule(definition);
  return { ...rule, check: (file) => rule.check(researchFileOf(file as TopicFile)) };
};

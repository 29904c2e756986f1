// What an editor offers of findings and dimensions, wherever they are written.
import { getLocation } from 'jsonc-parser';
import { render, styleOf } from '../../base/json/style';
import { unusedName } from '../../base/json/suggest';
import { valueAt } from '../../base/json/tree';
import { arrayOf, objectOf, stringsOf, type JsonPath } from '../../base/json/values';
import type { Choice, Place } from '../../core/features';
import { tokenAt, type Mention } from '../../goal/editor/mentions';
import { MOST_REFERENCES, type KindFeatures } from '../../goal/editor/navigation';
import type { GoalFolder } from '../../goal/goal-folder';
import { DIMENSION_NAME, TOPIC_NAME, URN } from '../../protocol/names';
import type { Span } from '../../protocol/span';
import { countedCheck } from './counting';
import { tallyInWords } from './counts';
import { researchFileOf, type ResearchFile } from './file';
import { DIMENSION, namesDimension } from './finding';
import { dimensionHover, findingHover } from './hover';
import { findingLenses } from './lenses';
import { asTopic, type Located, type Topic } from './topic';

/** A counted check for each of the goal's own dimensions, whole or as its `verify` alone. */
function countedStarters({ document, topic }: ResearchFile): ReturnType<typeof countedCheck>[] {
  const dimensions = stringsOf(document.node(['dimensions'])?.children?.map(({ value }): unknown => value));
  const name = topic?.config && TOPIC_NAME.test(topic.name) ? topic.name : undefined;
  return dimensions
    .filter((dimension) => DIMENSION_NAME.test(dimension))
    .map((dimension) => countedCheck(dimension, name, '3'));
}

function dimensionChoices(ruleContext: ResearchFile): Choice[] {
  const { topic, document, config } = ruleContext;
  const declared = config?.dimensions;
  const listed = new Set(document.node(['dimensions'])?.children?.map(({ value }): unknown => value));
  const names = new Set([
    ...(declared?.keys() ?? []),
    ...(topic?.saved?.dimensions ?? []),
    ...(topic?.corpus?.dimensions ?? []),
  ]);
  return [...names]
    .filter((name) => !listed.has(name))
    .map((value) => {
      const tally = topic?.corpus?.tally(value);
      return {
        value,
        detail: [tally && tallyInWords(tally), declared?.get(value)].filter(Boolean).join(' · '),
      };
    });
}

/** Whole counted checks, where the cursor is between the entries of `checks`. */
function checkCompletions(ruleContext: ResearchFile, offset: number): { label: string; text: string }[] {
  const { document } = ruleContext;
  const list = ruleContext.kind === 'goal' ? document.node(['completion_condition', 'checks']) : undefined;
  if (
    !list ||
    offset <= list.offset ||
    offset >= list.offset + list.length ||
    list.children?.some((child) => child.offset < offset && offset < child.offset + child.length)
  ) {
    return [];
  }
  const ids = new Set(list.children?.map((child): unknown => valueAt(child, 'id')?.value));
  return countedStarters(ruleContext).map((check) => ({
    label: `counted check: ${check.id}`,
    text: render({ ...check, id: unusedName(check.id, (id) => ids.has(id)) }, styleOf(document.text)),
  }));
}

function choicesAt(file: ResearchFile, path: JsonPath): Choice[] | undefined {
  if (namesDimension(path)) return dimensionChoices(file);
  if (!/^completion_condition\.checks\.\d+\.verify$/.test(path.join('.'))) return undefined;

  return [
    ...countedStarters(file).map(({ verify }) => ({ value: verify, detail: 'counted by Goalpost' })),
    { value: 'npm test exits 0', detail: 'a command, run only with consent' },
  ];
}

/** The dimension at a place in a goal or a finding: in every version, and in every finding that serves it. */
function dimensionReferences({ topic, document }: ResearchFile, offset: number): Place[] | undefined {
  const { path, previousNode: node } = getLocation(document.text, offset);
  const name: unknown = node?.value;
  if (!topic || typeof name !== 'string' || !namesDimension(path)) return undefined;
  const goals = new Set([
    topic.paths.goal,
    ...topic.lineage.versions.flatMap((version) => topic.fileOfVersion(version)?.path ?? []),
  ]);
  const findings = (topic.corpus?.findings ?? [])
    .filter(({ dimension }) => dimension === name)
    .map((finding) => topic.pathOf(finding));
  return [...goals, ...findings].slice(0, MOST_REFERENCES).flatMap((key) => {
    const file = topic.workspace.files.peek(key);
    const at = arrayOf(objectOf(file?.value).dimensions).indexOf(name);
    if (!file || (goals.has(key) && at < 0)) return [];
    return [{ key, range: file.range(file.span(goals.has(key) ? ['dimensions', at] : DIMENSION)) }];
  });
}

function mentionOfFinding(span: Span, topic: Topic, found: Located): Mention {
  const { finding, path } = found;
  return {
    span,
    topic,
    names: [...new Set([finding.id, ...finding.aliases])].filter(Boolean),
    mayBePrefix: true,
    describe: () => topic.derive(`hover ${path}`, () => findingHover(topic, found)),
    definition() {
      const document = topic.workspace.files.peek(path);
      return { key: path, ...(document && { range: document.range(document.span(['@id'])) }) };
    },
  };
}

function findingMentionAt(topics: () => GoalFolder[], text: string, offset: number): Mention | undefined {
  // JSON may hold an id of any form, and two hyphens are a dash.
  for (const pattern of [URN, /urn:[\w:/.-]+?(?=--)/g, /(?<=")[^"\s]+(?=")/g]) {
    const id = tokenAt(text, offset, pattern);
    if (!id) continue;

    const near = topics().slice(0, id.token.startsWith('urn:') ? undefined : 1);
    for (const topic of near.flatMap((folder) => asTopic(folder) ?? [])) {
      const found = topic.locate(id.token);
      if (found) return mentionOfFinding(id.span, topic, found);
    }
  }
  return undefined;
}

export const researchFeatures: KindFeatures = {
  lenses: (file) => findingLenses(researchFileOf(file)),
  hover: (file, offset) => dimensionHover(researchFileOf(file), offset),
  choices: (file, path) => choicesAt(researchFileOf(file), path),
  entries: (file, offset) => checkCompletions(researchFileOf(file), offset),
  references: (file, offset) => dimensionReferences(researchFileOf(file), offset),
  mentionAt: findingMentionAt,
};

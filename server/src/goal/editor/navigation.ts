// Definitions of, and references to, versions, findings and dimensions.
import { setImmediate } from 'node:timers/promises';
import { getLocation } from 'jsonc-parser';
import type { Range } from 'vscode-languageserver-textdocument';
import { arrayOf, objectOf } from '../../base/json/values';
import type { RuleContext } from '../../engine/contexts';
import { DIMENSION, namesDimension } from '../../kinds/research/finding';
import type { Mention } from './mentions';

export interface Place {
  key: string;
  range?: Range;
}

const MOST_REFERENCES = 5000;

export function definitionOf(mention: Mention): Place | undefined {
  const { topic } = mention;
  if (!topic) return undefined;
  if (mention.kind === 'version') {
    const key =
      topic.fileOfVersion(mention.version)?.path ??
      (topic.recorded.includes(mention.version) ? topic.paths.members(mention.version) : undefined);
    return key === undefined ? undefined : { key };
  }
  const document = topic.workspace.files.peek(mention.path);
  return { key: mention.path, ...(document && { range: document.range(document.span(['@id'])) }) };
}

/** The dimension at a place in a goal or a finding: in every version, and in every finding that serves it. */
export function dimensionReferences({ topic, document }: RuleContext, offset: number): Place[] | undefined {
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

/** Every place in the workspace's JSON and Markdown that has the id or one of its aliases. */
export async function referencesTo(mention: Mention, cancelled: () => boolean): Promise<Place[]> {
  const { topic } = mention;
  if (!topic) return [];
  const names =
    mention.kind === 'version'
      ? [mention.version]
      : [...new Set([mention.finding.id, ...mention.finding.aliases])].filter(Boolean);
  const places: Place[] = [];
  const files = new Set<string>();
  for (const folder of [topic.folder, ...topic.workspace.choices.roots]) {
    for (const file of (await topic.workspace.host.walk(folder, ['**/*.{json,jsonl,md}'])).files) {
      files.add(file);
    }
  }
  for (const [position, key] of [...files].entries()) {
    if (position % 100 === 99) await setImmediate();
    if (cancelled() || places.length >= MOST_REFERENCES) break;
    const document = topic.workspace.files.peek(key);
    for (const name of names) {
      for (
        let start = document?.text.indexOf(name) ?? -1;
        document && start >= 0;
        start = document.text.indexOf(name, start + 1)
      ) {
        const end = start + name.length;
        // One id is often the start of another.
        const continues =
          mention.kind === 'finding' && /^[.:/]?[\p{L}\p{N}-]/u.test(document.text.slice(end, end + 2));
        if (!continues) places.push({ key, range: document.range({ start, end }) });
      }
    }
  }
  return places;
}

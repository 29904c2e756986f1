// References to an id, and the features that a kind adds.
import { setImmediate } from 'node:timers/promises';
import type { JsonPath } from '../../base/json/values';
import type { Choice, Hover, Lens, Place } from '../../core/features';
import type { TopicFile } from '../file';
import type { GoalFolder } from '../goal-folder';
import type { Mention } from './mentions';

export const MOST_REFERENCES = 5000;

/** Every place in the workspace's JSON and Markdown that has the id or one of its aliases. */
export async function referencesTo(mention: Mention, cancelled: () => boolean): Promise<Place[]> {
  const { topic, names, mayBePrefix } = mention;
  if (!topic) return [];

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
        const continues = mayBePrefix && /^[.:/]?[\p{L}\p{N}-]/u.test(document.text.slice(end, end + 2));
        if (!continues) places.push({ key, range: document.range({ start, end }) });
      }
    }
  }
  return places;
}

/** What a kind adds to the editor in any topic's files. Each answers undefined where it has nothing to say. */
export interface KindFeatures {
  /** For a file that only this kind knows. */
  lenses(file: TopicFile): Lens[];
  hover(file: TopicFile, offset: number): Hover | undefined;
  choices(file: TopicFile, path: JsonPath): Choice[] | undefined;
  /** Whole entries of a list, to complete to. */
  entries(file: TopicFile, offset: number): { label: string; text: string }[];
  references(file: TopicFile, offset: number): Place[] | undefined;
  mentionAt(topics: () => GoalFolder[], text: string, offset: number): Mention | undefined;
}

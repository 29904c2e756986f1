// Relationships between findings, which may cross the topics of one harness.
import { Layout } from '../../base/store/layout';
import { harnessTopics } from '../../goal/nearby';
import { topicAt } from '../../goal/topics';
import { quote } from '../../protocol/text';
import type { Finding } from './finding';
import { findingIndexOf } from './finding-index';
import { asTopic, type Topic } from './topic';

function neighbourFolders({ workspace, folder, config }: Topic): string[] {
  return config ? harnessTopics(workspace, folder).filter((other) => other !== folder) : [];
}

function withNeighbours(topic: Topic): Topic[] {
  return [
    topic,
    ...neighbourFolders(topic).flatMap((folder) => asTopic(topicAt(topic.workspace, folder)) ?? []),
  ];
}

export async function readNeighbours(topic: Topic): Promise<void> {
  for (const folder of neighbourFolders(topic)) {
    await findingIndexOf(topic.workspace, new Layout(folder).findings).complete();
  }
}

/** The targets that are not in the topic's own findings/. */
export function foreignTargets(topic: Topic): Set<string> {
  return topic.derive(
    'foreign',
    () =>
      new Set(
        topic.corpus?.findings.flatMap(({ targets }) =>
          targets.filter((id) => topic.corpus?.find(id)?.id !== id),
        ),
      ),
  );
}

/** The harness counts only an `@id` in some findings/. False while any of those is still being read. */
export function isDangling(topic: Topic, target: string): boolean {
  const lacks = ({ corpus }: Topic): boolean => corpus !== undefined && corpus.find(target)?.id !== target;
  return lacks(topic) && withNeighbours(topic).every(lacks);
}

export interface BrokenLink {
  from: string;
  to: string;
}

/** The links that would dangle once some findings had left findings/. Call `readNeighbours` first. */
export function linksBrokenBy(
  topic: Topic,
  leaving: readonly Finding[],
): { breaks: BrokenLink[]; warnings: string[] } {
  const titles = new Map(leaving.map(({ id, title }) => [id, title]));
  const links = (leaving.length > 0 ? withNeighbours(topic) : []).flatMap(({ corpus, name }) =>
    (corpus?.findings ?? [])
      .filter(({ id }) => !titles.has(id))
      .flatMap((from) => from.targets.filter((to) => titles.has(to)).map((to) => ({ from, to, name }))),
  );
  return {
    breaks: links.map(({ from, to }) => ({ from: from.id, to })),
    warnings: links.map(
      ({ from, to, name }) =>
        `This breaks the link from ${name}/findings/${from.name} to ${quote(titles.get(to) ?? to)}.`,
    ),
  };
}

import { basename, join } from 'node:path';
import { unusedName } from '../json/suggest';
import type { ArgumentsOf } from '../shared/operations';
import type { Change } from '../workspace/commit';
import { namesIn } from '../workspace/disk';
import { lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { refuseUnsavedInputs } from './recording';
import { section } from './reports';
import { requireCorpus, requireFinding, requireMinted } from './require';
import { membershipAt } from './status';

/** Moves files into a folder, renaming any whose name is taken there. */
export function moving(paths: readonly string[], folder: string): (Change & { to: string })[] {
  // Compared without case, since the file system may ignore it.
  const taken = new Set(namesIn(folder).map((name) => name.toLowerCase()));
  return paths.map((path) => {
    const name = `${unusedName(basename(path, '.json'), (stem) => taken.has(`${stem}.json`.toLowerCase()))}.json`;
    taken.add(name.toLowerCase());
    return { action: 'move', path, to: join(folder, name) };
  });
}

/** Moves to archive/ each finding that belongs to no live version. */
export async function archive(topic: Topic): Promise<Outcome<'archive'>> {
  requireMinted(topic);
  refuseUnsavedInputs(topic);
  const live = topic.lineage.versions.filter((version) => !topic.lineage.isRetired(version));
  const corpus = requireCorpus(topic, live);
  const needed = new Set(corpus.duplicates.keys());
  for (const version of live) {
    const known = await membershipAt(topic, corpus, version);
    if (!known)
      throw new Refusal(
        `${lostInWords(topic, version)} It is live and its members are unknown, so retire it first.`,
      );
    for (const id of known.membership.members) needed.add(corpus.currentId(id));
  }
  const unneeded = corpus.findings.filter(({ id }) => !needed.has(id));
  const listing = section(
    'Findings for archive/, which belong to no live version',
    unneeded,
    ({ title, dimension }) => `${title} [${dimension}]`,
  ).slice(1);
  return {
    result: { archived: unneeded.map(({ id }) => id) },
    report: unneeded.length > 0 ? listing : ['Nothing to archive: every finding belongs to a live version.'],
    changes: moving(
      unneeded.map((finding) => topic.pathOf(finding)),
      topic.paths.archive,
    ),
  };
}

export function unarchive(topic: Topic, args: ArgumentsOf<'unarchive'>): Outcome<'unarchive'> {
  const corpus = requireCorpus(topic, []);
  const { id, name, title } = requireFinding(topic, args.finding, topic.workspace.index(topic.paths.archive));
  const twin = corpus.find(id);
  if (twin) throw new Refusal(`findings/${twin.name} already has the id ${id}.`);
  return {
    result: { archived: [], restored: [id] },
    report: [`Back in findings/: ${title}`],
    changes: moving([join(topic.paths.archive, name)], topic.paths.findings),
  };
}

// A folder of findings as an index, and as the corpus that its entries make.
import { dirname } from 'node:path';
import type { JsonDocument } from '../../base/json/document';
import { FolderIndex } from '../../base/store/folder-index';
import type { Workspace } from '../../base/store/workspace';
import { freshnessPeriod } from '../../protocol/dates';
import { Corpus } from './corpus';
import type { Freshness } from './freshness';
import { entryOf, type IndexEntry } from './index-entry';

export class FindingIndex extends FolderIndex<IndexEntry> {
  /** A check will search the findings' text, so it is kept as they are read, which saves reading them twice. */
  keepsText = false;
  #last: { entries: readonly IndexEntry[]; corpus: Corpus } | undefined;

  protected readEntry(name: string, document: JsonDocument, fileRevision: number): IndexEntry {
    return entryOf(name, document, fileRevision, this.keepsText);
  }

  /** Undefined until everything is read. */
  corpus(freshness: Freshness, now: number): Corpus | undefined {
    const { entries } = this;
    if (!entries) return undefined;

    const last = this.#last;
    const isUpToDate =
      last?.entries === entries &&
      last.corpus.freshness === freshness &&
      freshnessPeriod(last.corpus.now) === freshnessPeriod(now);
    if (isUpToDate) return last.corpus;

    const findings = entries.map(({ finding }) => finding).filter((finding) => finding !== undefined);
    this.#last = { entries, corpus: new Corpus(findings, freshness, now) };
    return this.#last.corpus;
  }
}

export function findingIndexOf(workspace: Workspace, folder: string): FindingIndex {
  const known = workspace.indexes.get(folder);
  if (known instanceof FindingIndex) return known;

  const index = new FindingIndex(folder, workspace.host, workspace.files, {
    progressed: (busy) => workspace.onIndexing?.(busy),
    changed: () => workspace.invalidate(dirname(folder)),
  });
  workspace.indexes.set(folder, index);
  return index;
}

// The code as evidence: the work tree that a goal's commands run in.
import { join } from 'node:path';
import { isWithin } from '../../base/store/paths';
import { commitThatAdded, isInOtherWorktree, workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import { type CodeFiles, type CodeListing, differingNames, filesOfCode } from '../../change/code-listing';
import { commandFolder } from '../checks/command-folder';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { type CodeSource, lastCodeFingerprint, loadCode, observeCode } from './code-fingerprints';
import {
  currencyOf,
  type Evidence,
  type EvidenceChange,
  type Fingerprint,
  type Observation,
  type ReceiptSubject,
  type RecordedEvidence,
} from './evidence';

const SUBJECT_NAME = 'code';

export function codeSubjectIn({ subjects }: RecordedEvidence): ReceiptSubject | undefined {
  return subjects.find(({ name }) => name === SUBJECT_NAME);
}

class CodeEvidence implements Evidence {
  readonly noun = 'the code';
  readonly #source: CodeSource;

  /** `folder` is where the commands run. */
  constructor(
    private readonly workspace: Workspace,
    folder: string,
    without: string | undefined,
  ) {
    this.#source = { folder, commit: workspace.commit, without };
  }

  #at(commit: string): CodeSource {
    return { ...this.#source, commit };
  }

  /** A receipt that does not name the code stands for its commit's, if nothing was uncommitted. */
  #commitStandingIn(receipt: RecordedEvidence): string | undefined {
    return !codeSubjectIn(receipt) && receipt.git?.clean ? (receipt.git.commit ?? undefined) : undefined;
  }

  async observe(): Promise<Observation> {
    const { fingerprint, listing } = await observeCode(this.workspace, this.#source);
    // The map is built once, and only if someone asks for it.
    let code: CodeFiles | undefined;
    const files: Observation['files'] = (of) => {
      if (of !== 'code') return undefined;
      code ??= listing && filesOfCode(listing);
      return code;
    };
    return { fingerprint, files };
  }

  async load(receipt?: RecordedEvidence): Promise<void> {
    await loadCode(this.workspace, this.#source);
    const commit = receipt && this.#commitStandingIn(receipt);
    if (commit) await loadCode(this.workspace, this.#at(commit));
  }

  fingerprint(): Fingerprint {
    return lastCodeFingerprint(this.workspace, this.#source);
  }

  unsaved(): string[] {
    const { workspace } = this;
    const { unsavedCode } = workspace.choices;
    const top = unsavedCode.length > 0 ? workTreeOf(workspace, this.#source.folder) : undefined;
    if (top === undefined) return [];

    const leftOut = join(top, this.#source.without ?? '');
    return unsavedCode.filter(
      (path) => path !== leftOut && isWithin(path, top) && !isInOtherWorktree(workspace, top, path),
    );
  }

  fingerprintIn(receipt: RecordedEvidence): Fingerprint {
    const subject = codeSubjectIn(receipt);
    if (subject) return { value: subject.digest };

    const commit = this.#commitStandingIn(receipt);
    if (commit) return lastCodeFingerprint(this.workspace, this.#at(commit));
    return { value: undefined, reason: 'the receipt names neither its code nor a clean commit' };
  }

  subjects(): ReceiptSubject[] {
    const { value } = this.fingerprint();
    return value === undefined ? [] : [{ name: SUBJECT_NAME, digest: value, id: undefined }];
  }

  /** The receipt's code, if a commit has it: the one that it was made on, or the one that brought it in. */
  async #listingOf(receipt: RecordedEvidence): Promise<CodeListing | undefined> {
    const { value: wanted } = this.fingerprintIn(receipt);
    if (wanted === undefined) return undefined;

    for (const commit of [receipt.git?.commit, await commitThatAdded(this.workspace, receipt.path)]) {
      const state = commit ? await observeCode(this.workspace, this.#at(commit)) : undefined;
      if (state?.fingerprint.value === wanted) return state.listing;
    }
    return undefined;
  }

  async changesSince(receipt: RecordedEvidence): Promise<EvidenceChange[]> {
    if (currencyOf(this, this.fingerprintIn(receipt)).current !== false) return [];

    const listing = await this.#listingOf(receipt);
    const now = listing && (await this.observe()).files('code');
    if (!listing || !now) return [];

    const then = filesOfCode(listing);
    const howOf = (name: string): EvidenceChange['how'] => {
      if (!then.has(name)) return 'added';
      return now.has(name) ? 'changed' : 'missing';
    };
    return differingNames(then, now).map((name) => ({ of: 'code', name, how: howOf(name) }));
  }
}

/** `without` is a file, from the top of the work tree, whose changes outdate no result. */
export function codeEvidenceOf(topic: GoalFolder, goal: Goal, without?: string): Evidence {
  return new CodeEvidence(topic.workspace, commandFolder(topic, goal), without);
}

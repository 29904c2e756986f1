// Decides which findings are a version's members.
import { isMember, type Counts, type MembershipStatus } from '../../protocol/results';
import type { Finding } from './finding';
import { isStale, type Freshness } from './freshness';

/** What decides a version's members. */
export interface Selection {
  dimensions: readonly string[];
  /** Ids or aliases, as the members file has them. */
  excluded: readonly string[];
}

export interface Membership {
  members: string[];
  stale: string[];
  excluded: string[];
  gap_dimensions: string[];
}

export interface Tally {
  members: number;
  stale: number;
}

/** A topic's findings at one time. Counting costs the dimensions and exclusions, not the findings. */
export class Corpus {
  /** In file name order. Where two files share an id, the first stands for it. */
  readonly findings: Finding[] = [];
  /** Every file of each id that has more than one. */
  readonly duplicates = new Map<string, Finding[]>();
  readonly #byId = new Map<string, Finding>();
  readonly #tallies = new Map<string, Tally>();
  readonly #exclusions = new WeakMap<readonly string[], Set<Finding>>();

  constructor(
    files: Iterable<Finding>,
    readonly freshness: Freshness,
    readonly now: number,
  ) {
    for (const finding of files) {
      const first = this.#byId.get(finding.id);
      if (first) this.duplicates.set(finding.id, [...(this.duplicates.get(finding.id) ?? [first]), finding]);
      else this.#add(finding);
    }
    for (const finding of this.findings) {
      for (const alias of finding.aliases) if (!this.#byId.has(alias)) this.#byId.set(alias, finding);
    }
  }

  #add(finding: Finding): void {
    this.findings.push(finding);
    this.#byId.set(finding.id, finding);
    if (finding.verdict === 'falsified') return;
    const tally = this.#tallies.get(finding.dimension) ?? { members: 0, stale: 0 };
    this.#tallies.set(finding.dimension, tally);
    tally.members++;
    if (this.isStale(finding)) tally.stale++;
  }

  get dimensions(): string[] {
    return [...this.#tallies.keys()];
  }

  find(idOrAlias: string): Finding | undefined {
    return this.#byId.get(idOrAlias);
  }

  /** The id that a finding has now. One that is not here keeps the name given. */
  currentId(idOrAlias: string): string {
    return this.find(idOrAlias)?.id ?? idOrAlias;
  }

  isStale(finding: Finding): boolean {
    return isStale(finding, this.freshness, this.now);
  }

  #excluded({ excluded }: Selection): Set<Finding> {
    const known = this.#exclusions.get(excluded) ?? new Set(excluded.flatMap((id) => this.find(id) ?? []));
    this.#exclusions.set(excluded, known);
    return known;
  }

  statusOf(finding: Finding, selection: Selection): MembershipStatus {
    if (this.#excluded(selection).has(finding)) return 'excluded';
    if (!selection.dimensions.includes(finding.dimension)) return 'outside';
    if (finding.verdict === 'falsified') return 'falsified';
    return this.isStale(finding) ? 'reverify' : 'carry';
  }

  /** With no selection, nothing is excluded. */
  tally(dimension: string, selection?: Selection): Tally {
    const tally = { members: 0, stale: 0, ...this.#tallies.get(dimension) };
    for (const finding of selection ? this.#excluded(selection) : []) {
      if (finding.dimension !== dimension || finding.verdict === 'falsified') continue;
      tally.members--;
      if (this.isStale(finding)) tally.stale--;
    }
    return tally;
  }

  counts(selection: Selection): Counts {
    const counts: Counts = {
      members: 0,
      carry: 0,
      stale: 0,
      excluded: selection.excluded.length,
      gap: [],
      archived: 0,
      recorded: false,
    };
    for (const dimension of selection.dimensions) {
      const { members, stale } = this.tally(dimension, selection);
      if (members === 0) counts.gap.push(dimension);
      counts.members += members;
      counts.stale += stale;
      counts.carry += members - stale;
    }
    return counts;
  }

  membership(selection: Selection): Membership {
    const members: string[] = [];
    const stale: string[] = [];
    for (const finding of this.findings) {
      const status = this.statusOf(finding, selection);
      if (isMember(status)) members.push(finding.id);
      if (status === 'reverify') stale.push(finding.id);
    }
    return { members, stale, excluded: [...selection.excluded], gap_dimensions: this.counts(selection).gap };
  }

  /** Names each finding once, as it was first named. */
  distinct(ids: readonly string[]): string[] {
    const named = new Map<string, string>();
    for (const id of ids) if (!named.has(this.currentId(id))) named.set(this.currentId(id), id);
    return [...named.values()];
  }

  /** In any order, and by any alias. Usually the lists are identical, which is far quicker to see. */
  sameFindings(some: readonly string[], others: readonly string[]): boolean {
    return (
      some.length === others.length &&
      (some.every((id, at) => id === others[at]) || this.without(others, some).length === 0)
    );
  }

  /** The ids that do not name any of the findings that `others` name. */
  without(ids: readonly string[], others: readonly string[]): string[] {
    const unwanted = new Set(others.map((id) => this.currentId(id)));
    return ids.filter((id) => !unwanted.has(this.currentId(id)));
  }
}

// Questions about a goal's history: which version is current, what it supersedes, and what is retired.
import type { Step } from './goal';
import { historyOf, type Records } from './records';

/** A topic's history, put together from whatever records it has. */
export class Lineage {
  /** Oldest first: one entry for each time a version became current. */
  readonly steps: Step[];
  readonly currentStep: Step | undefined;
  readonly isNew: boolean;
  /** Each version once, in the order in which it was last current. */
  readonly versions: string[];
  readonly #latest = new Map<string, Step>();
  readonly #places = new Map<Step, number>();
  readonly #aliases = new Map<string, string>();
  readonly #retired = new Set<string>();
  readonly #joined = new Set<string>();
  readonly #merges = new Map<string, string[]>();

  constructor(records: Records) {
    ({ steps: this.steps, current: this.currentStep, isNew: this.isNew } = historyOf(records));
    for (const [place, step] of this.steps.entries()) {
      this.#latest.delete(step.version);
      this.#latest.set(step.version, step);
      this.#places.set(step, place);
      if (step.revision?.alias) this.#aliases.set(step.version, step.revision.alias);
    }
    this.versions = [...this.#latest.keys()];
    for (const entry of records.events) {
      const { event, version } = entry;
      if (entry.event === 'merged') {
        this.#merges.set(version, entry.parents);
        for (const each of [version, ...entry.parents]) this.#joined.add(each);
      }
      if (event === 'retired') this.#retired.add(version);
      else if (event === 'revived' || event === 'minted') this.#retired.delete(version);
    }
  }

  get current(): string | undefined {
    return this.currentStep?.version;
  }

  has(version: string): boolean {
    return this.#latest.has(version);
  }

  /** The last time that a version became current. */
  step(version: string): Step | undefined {
    return this.#latest.get(version);
  }

  placeOf(step: Step | undefined): number {
    return (step && this.#places.get(step)) ?? -1;
  }

  alias(version: string): string | undefined {
    return this.#aliases.get(version);
  }

  /** A version's id, or other words for it, then its alias if it has one. */
  label(version: string, words = version): string {
    const alias = this.alias(version);
    return alias ? `${words} (${alias})` : words;
  }

  /** The versions that go by an alias. */
  aliased(alias: string): string[] {
    return this.versions.filter((version) => this.alias(version) === alias);
  }

  isRetired(version: string): boolean {
    return version !== this.current && this.#retired.has(version);
  }

  /** Both sides, if a merge gave this version. It may be one of them. */
  mergeParents(version: string): string[] | undefined {
    return this.#merges.get(version);
  }

  /** It branched from something other than the step before it. */
  isFork(step: Step): boolean {
    return step.supersedes !== null && step.supersedes !== this.steps[this.placeOf(step) - 1]?.version;
  }

  /** Two versions supersede the same one, and no merge has joined them. */
  get hasOpenFork(): boolean {
    return this.steps.some((step) => this.isFork(step) && !this.#joined.has(step.version));
  }

  successors(version: string): string[] {
    return [
      ...new Set(this.steps.filter(({ supersedes }) => supersedes === version).map((step) => step.version)),
    ];
  }
}

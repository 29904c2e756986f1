import { byCodePoint } from '../json/values';
import type { Goal, Step } from './goal';
import { orderSteps, origin, sameLink, sameStep, unlooped } from './history';
import type { LogEvent } from './log';

export interface Snapshot {
  path: string;
  /** The version in the file's name, which a damaged file does not hash to. */
  named: string;
  goal: Goal | undefined;
}

export interface Records {
  /** goal.json as it is saved. */
  saved: Goal | undefined;
  snapshots: readonly Snapshot[];
  events: readonly LogEvent[];
  /** The versions that have a members file. */
  recorded: readonly string[];
  recordedAt: (version: string) => string;
  /** The versions that findings were gathered under, most used first. */
  gathered: () => readonly string[];
}

function stepOf(version: string, goal: Goal | undefined): Step {
  // A stale stamp means that the provenance beside it belongs to another version.
  const own = goal && (goal.stamp ?? version) === version;
  return own ? unlooped({ version, supersedes: goal.supersedes, revision: goal.revision }) : origin(version);
}

/** A sound version under the wrong name is still that version. */
export function snapshotStep({ named, goal }: Snapshot): Step {
  return stepOf(goal?.stamp && goal.stamp !== named && goal.stamp === goal.id ? goal.id : named, goal);
}

/** A topic's history, put together from whatever records it has. */
export class Lineage {
  /** Oldest first: one entry for each time a version became current. */
  readonly steps: Step[];
  readonly currentStep: Step | undefined;
  /** Each version once, in the order in which it was last current. */
  readonly versions: string[];
  readonly #latest = new Map<string, Step>();
  readonly #retired = new Set<string>();

  constructor({ saved, snapshots, events, recorded, recordedAt, gathered }: Records) {
    const logged = events.flatMap((entry) =>
      entry.event === 'minted'
        ? [unlooped({ version: entry.version, supersedes: entry.supersedes, revision: entry.revision })]
        : [],
    );
    const head = saved?.stamp ? stepOf(saved.stamp, saved) : undefined;
    const told: Step[] = [];
    const byDate = (a: Step, b: Step): number => byCodePoint(a.revision?.date ?? '', b.revision?.date ?? '');
    for (const step of snapshots.map(snapshotStep).sort(byDate)) {
      if (![...logged, ...told].some((other) => sameLink(step, other))) told.push(step);
    }
    const tellsOfHead = (step: Step): boolean =>
      !!head && (sameLink(step, head) || (head.supersedes === null && step.version === head.version));
    if (head && ![...logged, ...told].some(tellsOfHead)) told.push(head);

    const linked = orderSteps(logged, told);
    const unlinked = recorded
      .filter((version) => !linked.some((step) => step.version === version))
      .sort((a, b) => byCodePoint(recordedAt(a), recordedAt(b)));
    // Nothing links these to the rest, so they come from before anything was stamped.
    this.steps = [...unlinked.map(origin), ...linked];
    if (this.steps.length === 0 && saved) {
      // With no records at all, only findings can show that this content replaced another.
      const used = gathered();
      this.steps.push(origin(used.includes(saved.id) ? saved.id : (used[0] ?? saved.id)));
    }
    this.currentStep = head
      ? (this.steps.findLast((step) => sameStep(step, head)) ?? this.steps.findLast(tellsOfHead))
      : (this.steps.findLast((step) => step.version === saved?.id && step.supersedes === null) ??
        this.steps.findLast((step) => step.version === saved?.id) ??
        this.steps.at(-1));

    for (const step of this.steps) {
      this.#latest.delete(step.version);
      this.#latest.set(step.version, step);
    }
    this.versions = [...this.#latest.keys()];
    for (const { event, version } of events) {
      if (event === 'retired') this.#retired.add(version);
      else this.#retired.delete(version);
    }
  }

  get current(): string | undefined {
    return this.currentStep?.version;
  }

  has(version: string): boolean {
    return this.#latest.has(version);
  }

  /** The step that best describes a version now. */
  step(version: string): Step | undefined {
    return version === this.current ? this.currentStep : this.#latest.get(version);
  }

  alias(version: string): string | undefined {
    return this.steps.findLast((step) => step.version === version && step.revision?.alias)?.revision?.alias;
  }

  /** A version's id, or other words for it, then its alias if it has one. */
  label(version: string, words = version): string {
    const alias = this.alias(version);
    return alias ? `${words} (${alias})` : words;
  }

  /** The latest version that goes by an alias. */
  aliased(alias: string): string | undefined {
    return this.versions.findLast((version) => this.alias(version) === alias);
  }

  isRetired(version: string): boolean {
    return version !== this.current && this.#retired.has(version);
  }

  /** It branched from something other than the step before it. */
  isFork(step: Step): boolean {
    return step.supersedes !== null && step.supersedes !== this.steps[this.steps.indexOf(step) - 1]?.version;
  }

  successors(version: string): string[] {
    return [
      ...new Set(this.steps.filter(({ supersedes }) => supersedes === version).map((step) => step.version)),
    ];
  }

  /** The version that a goal's text was edited from, if the text is not itself a version. */
  baseOfDraft(goal: Goal): string | undefined {
    if (goal.stamp) return goal.stamp === goal.id ? undefined : goal.stamp;
    return this.has(goal.id) ? undefined : this.current;
  }
}

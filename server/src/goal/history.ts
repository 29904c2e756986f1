// Steps from one version to the next: comparing them, and putting them in order.
import type { Step } from './goal';

export function linkOf({ version, supersedes }: Step): string {
  return `${version} ${supersedes}`;
}

export function sameLink(a: Step, b: Step): boolean {
  return a.version === b.version && a.supersedes === b.supersedes;
}

export function sameStep(a: Step, b: Step): boolean {
  return sameLink(a, b) && JSON.stringify(a.revision) === JSON.stringify(b.revision);
}

export function origin(version: string): Step {
  return { version, supersedes: null, revision: null };
}

/** A step that supersedes its own version says nothing about what came before. */
export function withoutSelfLink(step: Step): Step {
  return step.supersedes === step.version ? { ...step, supersedes: null } : step;
}

/**
 * Puts steps in order, oldest first. The log's order is known. The steps that files tell of are placed
 * before whatever supersedes them, and otherwise keep the order given.
 */
export function orderSteps(logged: readonly Step[], told: readonly Step[]): Step[] {
  const waiting = new Set(told);
  const byVersion = new Map(told.toReversed().map((step) => [step.version, step]));
  const ordered: Step[] = [];
  const seen = new Set<string>();
  const place = (step: Step): void => {
    const chain = [step];
    waiting.delete(step);
    for (let before = step.supersedes; before !== null && !seen.has(before);) {
      const version = before;
      // Each step is used once, so a cycle ends at the point where its first visit was overwritten.
      const own = byVersion.get(version);
      const earlier = own && waiting.has(own) ? own : origin(version);
      waiting.delete(earlier);
      chain.push(earlier);
      before = earlier.supersedes;
    }
    for (const link of chain.reverse()) {
      ordered.push(link);
      seen.add(link.version);
    }
  };
  logged.forEach(place);
  const superseded = new Set(told.map(({ supersedes }) => supersedes));
  for (const step of told) if (waiting.has(step) && !superseded.has(step.version)) place(step);
  for (const step of told.toReversed()) if (waiting.has(step)) place(step);
  return ordered;
}

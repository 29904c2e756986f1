// The work that an update finds, and the way to start it, in words.
import type { UpdateResult } from '../../protocol/results';
import { quoteForShell } from '../../protocol/shell-word';
import { count } from '../../protocol/text';
import type { Topic } from './topic';

export function hasWork({ stale, gap_dimensions: gap, open_checks: open }: UpdateResult): boolean {
  return stale.length + gap.length + open.length > 0;
}

export function reusedInWords({ members, stale }: UpdateResult): string {
  return `${count(members.length - stale.length, 'finding')} reused`;
}

export function workInWords(result: UpdateResult, isResearchGoal: boolean): string {
  if (!hasWork(result)) return `Nothing to research or re-verify: ${reusedInWords(result)}.`;

  const { stale, gap_dimensions: gap, open_checks: open } = result;
  const ofResearch = [
    `${count(gap.length, 'dimension')} to research`,
    `${count(stale.length, 'finding')} to re-verify`,
    reusedInWords(result),
  ];
  const parts = [
    ...(open.length > 0 ? [count(open.length, 'open check')] : []),
    ...(isResearchGoal ? ofResearch : []),
  ];
  return `${parts.join(', ')}.`;
}

export function nextStepLines({ name }: Topic, result: UpdateResult, beginsRun = false): string[] {
  if (!hasWork(result)) return ['Nothing to research or re-verify.'];
  if (!result.harness_command || beginsRun) return [];

  const regate = `The harness skips findings that have a date, so first run: goalpost update ${quoteForShell(name)} --regate`;
  return [
    ...(result.to_regate.length > 0 ? [regate] : []),
    `To run it, type into Claude Code: ${result.harness_command}`,
  ];
}

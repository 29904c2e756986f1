// One-line wordings that the server and the client both show.
import { proofInWords } from './proof';
import type { LogEntry, PlanSummary, ReshapeResult, ReviewFinding, ReviewVerdict } from './results';
import { stepChangesInWords } from './steps';
import { count, listed } from './text';

export function reshapeHeadline({
  supersedes,
  version,
  members,
  stale,
  dropped,
  gap_dimensions: gap,
  eased,
  open_checks: open,
  steps,
}: ReshapeResult): string {
  const gaps = gap.length > 0 ? ` (${listed(gap, 2)})` : '';
  const parts = [
    members.length + dropped.length + gap.length > 0 &&
      `${members.length - stale.length} carry, ${stale.length} re-verify, ${dropped.length} drop, ${gap.length} gap${gaps}`,
    steps ? stepChangesInWords(steps) : open.length > 0 && count(open.length, 'open check'),
    eased.length > 0 && `EASES ${listed(eased, 2)}`,
  ].filter(Boolean);
  return `${supersedes} → ${version}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
}

export function reviewFindingInWords({
  specialist,
  round,
  severity,
  code,
  summary,
  recommendation,
}: ReviewFinding): string {
  return `${specialist}, round ${round}, ${severity} (${code}): ${summary}${recommendation && ` — ${recommendation}`}`;
}

export function planStatusInWords({ status, running, approvable }: PlanSummary): string {
  if (running) return 'planner running';
  return approvable === null
    ? status.replace('_', ' ')
    : `proposed, ${approvable ? 'can be approved' : 'approval would fail'}`;
}

export function reviewVerdictInWords({ specialist, round, verdict, rationale }: ReviewVerdict): string {
  return `${specialist}, round ${round}, ${verdict}: ${rationale}`;
}

/** What sets a version apart in a list of them. */
export function labelsOf({
  current,
  retired,
  forked,
  supersedes,
  path,
  proof,
  eased,
  parents,
}: LogEntry): string[] {
  return [
    proof !== null && proofInWords(proof),
    eased.length > 0 && `eased ${count(eased.length, 'check')}`,
    current && 'current',
    retired && 'retired',
    forked && `forked from ${supersedes}`,
    parents.length > 1 && `merge of ${parents.join(' and ')}`,
    path === null && 'no snapshot',
  ].filter((mark) => mark !== false);
}

// Fits the guidance for a planner into the one reason that Harnery takes.
import { LONGEST_REASON } from '../protocol/harn';
import { escapeForTerminal, shorten } from '../protocol/text';

/** The faults keep at least this much, since the fix makes little sense without them. */
const ROOM_FOR_FAULTS = 300;
const ROOM_FOR_NOTICE = 200;

export interface GuidanceParts {
  faults: string;
  /** Each change of the fix. */
  changes: string[];
  graph: string;
}

export interface FittedGuidance {
  text: string;
  full_text: string;
  /** What `text` lacks of it. */
  left_out: string[];
}

function textOf({ faults, changes, graph }: GuidanceParts, notice = ''): string {
  const fix = changes.length > 0 ? `The fix: ${changes.join('; ')}.` : '';
  return escapeForTerminal([faults, fix, graph, notice].filter(Boolean).join(' '));
}

/** A change is sent whole or not at all: half of one would be taken for the fix. */
export function fitGuidance(parts: GuidanceParts): FittedGuidance {
  const whole = textOf(parts);
  if (whole.length <= LONGEST_REASON) return { text: whole, full_text: whole, left_out: [] };

  const room = LONGEST_REASON - ROOM_FOR_NOTICE;
  const sent = { faults: shorten(parts.faults, ROOM_FOR_FAULTS), changes: [] as string[], graph: '' };
  const leftOut: string[] = [];
  for (const change of parts.changes) {
    if (textOf({ ...sent, changes: [...sent.changes, change] }).length <= room) sent.changes.push(change);
    else leftOut.push(change.replace(/:[^]*/, ''));
  }
  if (textOf({ ...sent, graph: parts.graph }).length <= room) sent.graph = parts.graph;
  else leftOut.push('the order of the items');

  sent.faults = shorten(parts.faults, sent.faults.length + room - textOf(sent).length);
  if (sent.faults !== parts.faults) leftOut.push('the end of the faults');
  const notice = shorten(`Left out for length: ${leftOut.join('; ')}.`, ROOM_FOR_NOTICE - 1);
  return { text: textOf(sent, notice), full_text: whole, left_out: leftOut };
}

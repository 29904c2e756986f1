// Keeps what an agent is told short.
import { escapeForTerminal, shorten } from '../protocol/text';

const MOST_CHARACTERS = 2000;

/** As many whole lines as fit, and a count of the rest. */
export function formatWithinLimit(heading: string, lines: readonly string[]): string {
  let text = heading;
  for (const [shown, line] of lines.map((each) => `\n- ${shorten(escapeForTerminal(each), 600)}`).entries()) {
    if (text.length + line.length > MOST_CHARACTERS - 30) {
      return `${text}\n(and ${lines.length - shown} more)`;
    }
    text += line;
  }
  return text;
}

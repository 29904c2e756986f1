// Keeps what an agent is told short.
import { join } from 'node:path';
import type { Host } from '../base/host/host';
import { escapeForTerminal, shorten } from '../protocol/text';
import type { Session } from './session';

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

/** Each is given once in a turn. One with several lines is a screen, and keeps them. */
export function newsForUser(session: Session, messages: readonly string[]): string | undefined {
  const news = [...new Set(messages)].filter((message) => !session.reportedToUser.includes(message));
  session.reportedToUser.push(...news);

  const lines = news.flatMap((message) => (message.includes('\n') ? message.split('\n') : [`- ${message}`]));
  return lines.length > 0 ? ['Goalpost:', ...lines.map(escapeForTerminal)].join('\n') : undefined;
}

/** An agent that was guarded from its settings may have no `goalpost` to run. */
export function commandHint(host: Host): string {
  const program = join(host.programFolder(), 'cli.js');
  return host.isOnPath('goalpost') ? '' : ` If there is no \`goalpost\` command, use \`node "${program}"\`.`;
}

import type { Span } from '../shared/span';
import { jsonLines } from '../json/values';
import { isoSecond } from './dates';
import { revisionOf, versionIdOf, type Step } from './goal';

const FORMAT = 1;

export type LogEvent = ({ event: 'minted' } & Step) | { event: 'retired' | 'revived'; version: string };

export interface Log {
  events: LogEvent[];
  unreadable: { span: Span; message: string }[];
}

export function readLog(text: string): Log {
  const log: Log = { events: [], unreadable: [] };
  for (const { span, value } of jsonLines(text)) {
    const version = versionIdOf(value?.version);
    const event = value?.format === FORMAT ? value.event : undefined;
    if (version && event === 'minted') {
      log.events.push({
        event,
        version,
        supersedes: versionIdOf(value?.supersedes) ?? null,
        revision: revisionOf(value?.revision),
      });
    } else if (version && (event === 'retired' || event === 'revived')) {
      log.events.push({ event, version });
    } else if (/^(?:<{7}|={7}|>{7})/.test(text.slice(span.start, span.end))) {
      log.unreadable.push({
        span,
        message: 'a merge conflict marker. Keep the lines of both sides and remove the markers.',
      });
    } else {
      const newer = typeof value?.format === 'number' && value.format > FORMAT;
      log.unreadable.push({ span, message: newer ? 'written by a newer Goalpost.' : 'not a log entry.' });
    }
  }
  return log;
}

export function appendedLog(text: string, events: readonly LogEvent[], now: number): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = events.map(
    ({ event, version, ...rest }) =>
      JSON.stringify({ format: FORMAT, event, version, at: isoSecond(now), ...rest }) + eol,
  );
  return text + (text === '' || text.endsWith('\n') ? '' : eol) + lines.join('');
}

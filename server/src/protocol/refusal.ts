// The expected "no" of an operation.
import { sourceFault } from './names';
import { listed, quote } from './text';

/** What an adapter can offer a way out of. */
export type RefusalReason =
  | 'usage'
  | 'lost-base'
  | 'no-command'
  | 'merging'
  | 'two-drafts'
  | 'unsaved'
  | 'changed'
  | 'locked'
  | 'left-lock'
  | 'other';

/** An operation's answer when it must not go ahead. The message names the cause and the way out. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly reason: RefusalReason = 'other',
    /** The file that is in the way. */
    readonly path?: string,
  ) {
    super(message);
  }
}

export function requireText(value: string | undefined, name: string): string {
  if (!value?.trim()) throw new Refusal(`${name} must not be blank.`);
  return value.trim();
}

export function requireOneOf(value: string, options: readonly string[], name: string): string {
  if (!options.includes(value)) {
    throw new Refusal(`${quote(value)} is not ${name}. Use one of ${listed(options, 12)}.`);
  }
  return value;
}

/** As a schema's `uri` format wants it: ASCII, with the rest escaped. */
export function requireSource(url: string): string {
  const fault = sourceFault(url);
  if (fault) throw new Refusal(fault);
  return new URL(url.trim()).href.replace(/[|^`{}\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

/** For a promise's `catch`, where a refusal only means that there is no answer. */
export function ifRefused(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

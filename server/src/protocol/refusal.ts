// The expected "no" of an operation.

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

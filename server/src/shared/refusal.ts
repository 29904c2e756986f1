import type { RefusalReason } from './operations';

/** An operation's answer when it must not go ahead. The message names the cause and the way out. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly reason: RefusalReason = 'other',
  ) {
    super(message);
  }
}

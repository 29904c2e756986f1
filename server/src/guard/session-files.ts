// Where the guard keeps what it knows of one conversation. It is loaded on every tool call, so it stays light.
import { join } from 'node:path';
import { stateFolder } from '../base/host/hook-io';
import type { GuardEvent } from '../protocol/guard';

export function sessionKey({ session }: GuardEvent): string {
  return session.replace(/[^\w-]/g, '_').slice(0, 100);
}

export function sessionsFolder(): string {
  return join(stateFolder(), 'sessions');
}

export function sessionFile(event: GuardEvent, name: string): string {
  return join(sessionsFolder(), sessionKey(event), name);
}

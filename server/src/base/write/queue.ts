// Keeps this process's own writes from overlapping.
import type { Workspace } from '../store/workspace';

/** Runs a write once every earlier one to the same place has ended, however it ended. */
export function enqueueWrite<T>({ writes }: Workspace, place: string, write: () => Promise<T>): Promise<T> {
  const turn = (writes.get(place) ?? Promise.resolve()).then(write, write);
  writes.set(place, turn);
  return turn;
}

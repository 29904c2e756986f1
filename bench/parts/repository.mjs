// A goal that rests on the code, in a repository of 100,000 files.
import { join } from 'node:path';
import { baseTimers, fingerprintTimers, writeRepository } from '../code.mjs';
import { writeHarness } from '../corpus.mjs';
import { bareNode, idleHook } from '../operations.mjs';
import { keystroke, OURS, start } from '../servers.mjs';
import { printRatio } from '../table.mjs';
import { inTurns } from '../timing.mjs';

export async function measure(folder) {
  const repository = writeRepository(join(folder, 'repository'), 100_000);
  const fingerprints = await inTurns(21, ...(await fingerprintTimers(repository)));
  printRatio("The code's fingerprint, at 100,000 files with ten changed", fingerprints, '`git status`', 2);

  const places = [repository, writeHarness(folder, 36, 1)];
  const clients = await Promise.all(places.map((place) => start(OURS, place)));
  const typists = places.map((place, at) => (round) => keystroke(clients[at], place, round));
  printRatio('Keystroke in that repository', await inTurns(1000, ...typists), 'at 36 findings', 2);
  for (const client of clients) await client.stop();

  const hooks = await inTurns(21, idleHook(repository), bareNode);
  printRatio('A hook with nothing to say, in that repository', hooks, 'bare Node', 2);

  const bases = await inTurns(21, ...(await baseTimers(repository, 10_000)));
  printRatio(
    'The base and the changed files there, at 10,000 commits',
    bases,
    '`git status` and `merge-base`',
    2,
  );
}

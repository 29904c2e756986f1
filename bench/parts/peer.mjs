// The language server beside VS Code's own JSON server, on one small goal.
import { writeHarness } from '../corpus.mjs';
import { firstDiagnostics, keystroke, OURS, PEER, start, useOnce } from '../servers.mjs';
import { printRatio } from '../table.mjs';
import { inTurns, percentile } from '../timing.mjs';

const SERVERS = [OURS, PEER];

async function timeSpawn(harness) {
  for (const server of SERVERS) await useOnce(server, harness);
  const spawns = SERVERS.map((server) => () => firstDiagnostics(server, harness));
  printRatio('Spawn to first diagnostics', await inTurns(31, ...spawns), 'peer', 1.1);
}

async function timeKeystrokes(harness, { pull, rounds, most }) {
  const clients = await Promise.all(SERVERS.map((server) => start(server, harness, { pull })));
  const typists = clients.map((client) => (round) => keystroke(client, harness, round, { pull }));
  const times = await inTurns(rounds, ...typists);
  for (const client of clients) await client.stop();

  printRatio(`Keystroke to ${pull ? 'pulled' : 'pushed'} diagnostics, median`, times, 'peer', most);
  printRatio('The same, 95th percentile', times, 'peer', undefined, (each) => percentile(each, 0.95));
}

export async function measure(folder) {
  const harness = writeHarness(folder, 36, 1);
  await timeSpawn(harness);
  await timeKeystrokes(harness, { pull: true, rounds: 1000, most: 1.5 });
  await timeKeystrokes(harness, { pull: false, rounds: 20, most: 0.02 });
}

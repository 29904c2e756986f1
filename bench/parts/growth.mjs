// How the cost of each command grows with ten times the findings, versions or topics.
import { writeHarness } from '../corpus.mjs';
import { command, EVERY_OPERATION } from '../operations.mjs';
import { findingChanges, inServers } from '../servers.mjs';
import { printRatio } from '../table.mjs';

async function timeTheWorstCommand(size, more, fewer) {
  const runs = [];
  for (const args of EVERY_OPERATION) {
    runs.push({ name: args[0], atMore: await command(more, args), atFewer: await command(fewer, args) });
  }
  const growth = (run) => run.atMore / run.atFewer;
  const [worst] = runs.sort((a, b) => growth(b) - growth(a));
  const measure = `The worst of ${runs.length} commands at ${size}: \`${worst.name}\``;
  printRatio(measure, [[worst.atMore], [worst.atFewer]], 'at a tenth', 12);
}

export async function measure(folder) {
  const crowded = writeHarness(folder, 8, 2, { topics: 300 });
  const sparse = writeHarness(folder, 8, 2, { topics: 30 });
  const changes = await inServers([crowded, sparse], 20, findingChanges);
  printRatio('One finding changes among 300 topics', changes, 'among 30', 2);

  const indexed = (findings) => writeHarness(folder, findings, 2, { counted: 6, indexed: true });
  await timeTheWorstCommand('10,000 findings and index rows', indexed(10_000), indexed(1000));
  await timeTheWorstCommand('50 versions', writeHarness(folder, 1000, 50), writeHarness(folder, 1000, 5));
  await timeTheWorstCommand('300 topics', crowded, sparse);
}

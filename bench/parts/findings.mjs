// A research topic with many findings, beside a smaller one.
import { join } from 'node:path';
import { writeHarness } from '../corpus.mjs';
import { bareNode, command, idleHook, node, status } from '../operations.mjs';
import { coldIndex, findingChanges, hover, inServers, keystroke, topicPage } from '../servers.mjs';
import { printLimit, printRatio, printRow, shown } from '../table.mjs';
import { inTurns, median, timed } from '../timing.mjs';

const READ_AND_PARSE = join(import.meta.dirname, '../read-and-parse.cjs');

async function timeTheEditor(large, small) {
  const keystrokes = await inServers([large, small], 1000, keystroke);
  printRatio('Keystroke at 10,000 findings and 50 versions', keystrokes, 'at 36 findings', 2);

  const hovers = await inServers([large, small], 360, hover);
  printRatio('Hover at 10,000 findings and 50 versions', hovers, 'at 36 findings', 2);

  const [pages] = await inServers([large], 6, topicPage);
  printLimit("The topic page's content at 10,000 findings", median(pages), 'ms', 500);
}

async function timeStatus(huge, large) {
  const atHuge = () => status(huge);
  const atLarge = () => status(large);
  const reading = () => timed(() => node([READ_AND_PARSE, join(large.topic, 'findings')]));
  const [ofLarge, ofReading, ofHuge] = await inTurns(11, atLarge, reading, atHuge);
  printRatio('`status` on 10,000 findings, cold', [ofLarge, ofReading], 'read and parse', 2.5);
  printRatio('`status` on 100,000 findings', [ofHuge, ofLarge], 'at 10,000', 12);
}

async function timeIndexing(huge, large) {
  const [atHuge, atLarge] = await inTurns(5, ...[huge, large].map((harness) => () => coldIndex(harness)));
  const timesOf = (runs) => runs.map((run) => run.time);
  printRatio('Cold index of 100,000 findings', [timesOf(atHuge), timesOf(atLarge)], 'at 10,000', 12);

  const [changes] = await inServers([large], 20, findingChanges);
  printRatio(
    'One finding changes on disk, to a correct lens',
    [changes, timesOf(atLarge)],
    'cold index',
    0.05,
  );

  const worst = (runs, key) => Math.max(...runs.map((run) => run[key]));
  const stallAtHuge = `${shown(worst(atHuge, 'stall'))} at 100,000`;
  printLimit('Server memory at 10,000 findings', worst(atLarge, 'memory'), 'MiB', 150);
  printLimit('Longest stall while indexing 10,000', worst(atLarge, 'stall'), 'ms', 50, stallAtHuge);
}

async function timeCountedChecks(folder) {
  const counting = writeHarness(folder, 10_000, 2, { counted: 6, indexed: true });
  const checks = () => command(counting, ['checks', 't']);
  const [ofChecks, ofStatus] = await inTurns(7, checks, () => status(counting));
  const ratio = median(ofChecks) / median(ofStatus);
  printRow('Six counted checks on 10,000 findings', {
    ours: shown(median(ofChecks)),
    against: '`status` on the same topic',
    ratio: `${ratio.toPrecision(2)}×`,
    target: '1.5×',
    isMet: ratio <= 1.5,
  });

  const harnesses = [10_000, 36].map((findings) => writeHarness(folder, findings, 1, { counted: 10 }));
  const keystrokes = await inServers(harnesses, 500, keystroke);
  printRatio('Keystroke with ten counted checks, at 10,000 findings', keystrokes, 'at 36 findings', 2);
}

async function timeIdleHook(harness) {
  const measure = `A hook with nothing to say, at ${harness.findings.toLocaleString('en')} findings`;
  printRatio(measure, await inTurns(21, idleHook(harness), bareNode), 'bare Node', 2);
}

export async function measure(folder) {
  const small = writeHarness(folder, 36, 1);
  const large = writeHarness(folder, 10_000, 50);
  const huge = writeHarness(folder, 100_000, 2);

  await timeStatus(huge, large);
  await timeTheEditor(large, small);
  await timeIndexing(huge, large);
  await timeCountedChecks(folder);
  await timeIdleHook(small);
  await timeIdleHook(large);
}

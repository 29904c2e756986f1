// Prints the table in docs/performance.md. A missed target is marked, and a wrong answer stops the run.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages, run } from '../scripts/tools/shell.mjs';
import { item, json, plan } from '../test/support/documents.mjs';
import { CLI, writeHarness } from './corpus.mjs';
import { guardTimers } from './guard.mjs';
import { TaskProject } from './tasks.mjs';
import { inTurns, median, percentile, timed } from './timing.mjs';

installPackages();
run(process.execPath, ['scripts/build.mjs']);
const {
  coldIndex,
  findingChanges,
  firstDiagnostics,
  hover,
  keystroke,
  lensCounts,
  OURS,
  PEER,
  residentMiB,
  start,
  topicPage,
  useOnce,
} = await import('./servers.mjs');

const { fingerprintTimer, fingerprintTimers, writeRepository } = await import('./code.mjs');

const folder = mkdtempSync(join(tmpdir(), 'goalpost-bench-'));
process.env.XDG_DATA_HOME = join(folder, 'state');
const { command, EVERY_OPERATION, idleHook, node, status } = await import('./operations.mjs');
process.on('exit', () => rmSync(folder, { recursive: true }));
process.on('SIGINT', () => process.exit(1));
const shown = (value, unit = 'ms') => `${Number(value.toPrecision(3))} ${unit}`;

function row(measure, ours, against, result, target, met) {
  console.log(`| ${[measure, ours, against, result, target + (met ? '' : ', **missed**')].join(' | ')} |`);
}

function ratio(measure, [ours, other], against, most, statistic = median) {
  const [a, b] = [statistic(ours), statistic(other)];
  row(measure, shown(a), `${shown(b)}, ${against}`, `${(a / b).toPrecision(2)}×`, `${most}×`, a / b <= most);
}

async function againstThePeer(small) {
  const servers = [OURS, PEER];
  for (const server of servers) await useOnce(server, small);
  ratio(
    'Spawn to first diagnostics',
    await inTurns(31, ...servers.map((server) => () => firstDiagnostics(server, small))),
    'peer',
    1.1,
  );
  let memory;
  for (const pull of [true, false]) {
    const clients = await Promise.all(servers.map((server) => start(server, small, { pull })));
    const times = await inTurns(
      pull ? 1000 : 20,
      ...clients.map((client) => (round) => keystroke(client, small, round, { pull })),
    );
    ratio(`Keystroke to ${pull ? 'pulled' : 'pushed'} diagnostics, median`, times, 'peer', pull ? 1.5 : 0.02);
    ratio('The same, 95th percentile', times, 'peer', pull ? 1.5 : 0.02, (each) => percentile(each, 0.95));
    memory ??= residentMiB(clients[1]);
    for (const client of clients) await client.stop();
  }
  return memory;
}

async function againstASmallCorpus(large, small) {
  for (const [name, action, rounds] of [
    ['Keystroke', keystroke, 1000],
    ['Hover', hover, 360],
  ])
    ratio(
      `${name} at 10,000 findings and 50 versions`,
      await inServers([large, small], rounds, action),
      'at 36 findings',
      2,
    );
  return (await inServers([large], 20, findingChanges))[0];
}

async function inServers(harnesses, rounds, action) {
  const sides = [];
  for (const each of harnesses) {
    const client = await start(OURS, each);
    await lensCounts(client, each, each.findings);
    sides.push([client, each]);
  }
  const times = await inTurns(rounds, ...sides.map((side) => (round) => action(...side, round)));
  for (const [client] of sides) await client.stop();
  return times;
}

/** Reports the operation that grows most. */
async function scaling(what, more, fewer) {
  const runs = [];
  for (const args of EVERY_OPERATION)
    runs.push([args[0], await command(more, args), await command(fewer, args)]);
  const [[name, ours, other]] = runs.sort((a, b) => b[1] / b[2] - a[1] / a[2]);
  ratio(`The worst of ${runs.length} commands at ${what}: \`${name}\``, [[ours], [other]], 'at a tenth', 12);
}

async function inALargeRepository(small) {
  const repository = writeRepository(join(folder, 'repository'), 100_000);
  const fingerprints = await inTurns(21, ...(await fingerprintTimers(repository)));
  ratio("The code's fingerprint, at 100,000 files with ten changed", fingerprints, '`git status`', 2);

  const places = [repository, small];
  const clients = await Promise.all(places.map((place) => start(OURS, place)));
  const typists = places.map((place, at) => (round) => keystroke(clients[at], place, round));
  ratio('Keystroke in that repository', await inTurns(1000, ...typists), 'at 36 findings', 2);
  for (const client of clients) await client.stop();

  const hooks = await inTurns(21, idleHook(repository), () => timed(() => node(['-e', '0'])));
  ratio('A hook with nothing to say, in that repository', hooks, 'bare Node', 2);
}

function limit(measure, value, unit, most) {
  row(measure, shown(value, unit), '', '', `${most} ${unit}`, value <= most);
}

async function onTheGuard(project) {
  const { before, after, stop } = guardTimers(project);
  const bareNode = () => timed(() => node(['-e', '0']));
  const fingerprint = await fingerprintTimer(project.root);
  const times = await inTurns(21, before, after, stop, bareNode, fingerprint);
  const [befores, afters, stops, bare, fingerprints] = times;
  ratio('A hook before a tool, at 10,000 files', [befores, bare], 'bare Node', 2);
  ratio('A hook after a tool, at 10,000 files', [afters, bare], 'bare Node', 2);
  const allowed = bare.map((time, at) => 2 * time + fingerprints[at]);
  ratio('The stop of a turn that changed nothing', [stops, allowed], 'twice bare Node and a fingerprint', 1);
}

async function onTasks() {
  const project = (files, tests) => new TaskProject(join(folder, `task-${files}-${tests}`), { files, tests });
  const timer = (each, newTest) => () => each.decide({ newTest }).time;
  const manyFiles = project(10_000, 100);
  const fewFiles = project(1000, 100);
  const manyTests = project(100, 60_000);
  const fewTests = project(100, 6000);

  const runs = [
    fewFiles.started,
    fewFiles.decide({ newTest: false }),
    fewFiles.decide({ newTest: true }),
  ].map((ran) => ran.runs);
  const mostRuns = [1, 1, 3];
  row(
    'Runs of the suite: to start; to decide; with a changed test file',
    runs.join('; '),
    '',
    '',
    mostRuns.join('; '),
    runs.every((each, at) => each <= mostRuns[at]),
  );

  await onTheGuard(manyFiles);

  const [inPlace, withCopy, atATenth] = await inTurns(
    5,
    timer(manyFiles, false),
    timer(manyFiles, true),
    timer(fewFiles, true),
  );
  limit("A decision's own time at 10,000 files", median(inPlace), 'ms', 1000);
  limit('The same with a changed test file, and so a copy', median(withCopy), 'ms', 1000);
  ratio('That, at ten times the files', [withCopy, atATenth], 'at 1,000', 12);
  ratio(
    'That, at 60,000 tests',
    await inTurns(3, timer(manyTests, true), timer(fewTests, true)),
    'at 6,000',
    12,
  );
  limit(
    'Memory at 60,000 tests',
    Math.max(manyTests.started.memory, manyTests.decide({ newTest: true }).memory),
    'MiB',
    300,
  );
  limit(
    "What a task's page shows, at 60,000 tests",
    median((await inTurns(5, () => manyTests.show()))[0]),
    'ms',
    1000,
  );
  limit('Stored in the project at 60,000 tests', manyTests.storedKB(), 'KB', 50);
}

console.log('| Measure | Goalpost | Against | Ratio | At most |\n| --- | --- | --- | --- | --- |');
await onTasks();
if (process.argv.includes('--tasks')) process.exit();

let written = 0;
const harness = (...sizes) => writeHarness(join(folder, 'h'.repeat(++written)), ...sizes);
const [small, large, huge] = [harness(36, 1), harness(10_000, 50), harness(100_000, 2)];
const peerMemory = await againstThePeer(small);
const changes = await againstASmallCorpus(large, small);
const reading = () =>
  timed(() => node([join(import.meta.dirname, 'read-and-parse.cjs'), join(large.topic, 'findings')]));
ratio(
  '`status` on 10,000 findings, cold',
  await inTurns(11, () => status(large), reading),
  'read and parse',
  1.75,
);
ratio(
  '`status` on 100,000 findings',
  await inTurns(
    3,
    () => status(huge),
    () => status(large),
  ),
  'at 10,000',
  12,
);
const [atHuge, atLarge] = await inTurns(
  5,
  () => coldIndex(huge),
  () => coldIndex(large),
);
const all = (runs, key) => runs.map((each) => each[key]);
ratio('Cold index of 100,000 findings', [all(atHuge, 'time'), all(atLarge, 'time')], 'at 10,000', 12);
ratio('One finding changes on disk, to a correct lens', [changes, all(atLarge, 'time')], 'cold index', 0.05);
const [memory, stall] = ['memory', 'stall'].map((key) => Math.max(...all(atLarge, key)));
row(
  'Server memory at 10,000 findings',
  shown(memory, 'MiB'),
  `${shown(peerMemory, 'MiB')}, peer`,
  '',
  '150 MiB',
  memory <= 150,
);
row(
  'Longest stall while indexing 10,000',
  shown(stall),
  `${shown(Math.max(...all(atHuge, 'stall')))} at 100,000`,
  '',
  '50 ms',
  stall <= 50,
);

const page = median((await inServers([large], 6, topicPage))[0]);
row("The topic page's content at 10,000 findings", shown(page), '', '', '500 ms', page <= 500);
const counting = harness(10_000, 2, { counted: 6, indexed: true });
ratio(
  'Six counted checks on 10,000 findings',
  await inTurns(
    7,
    () => command(counting, ['checks', 't']),
    () => status(counting),
  ),
  '`status`',
  1.5,
);
ratio(
  'Keystroke with ten counted checks, at 10,000 findings',
  await inServers(
    [10_000, 36].map((findings) => harness(findings, 1, { counted: 10 })),
    500,
    keystroke,
  ),
  'at 36 findings',
  2,
);
for (const each of [small, large])
  ratio(
    `A hook with nothing to say, at ${each.findings.toLocaleString('en')} findings`,
    await inTurns(21, idleHook(each), () => timed(() => node(['-e', '0']))),
    'bare Node',
    2,
  );
await inALargeRepository(small);
const [crowded, sparse] = [300, 30].map((topics) => harness(8, 2, { topics }));
ratio(
  'One finding changes among 300 topics',
  await inServers([crowded, sparse], 20, findingChanges),
  'among 30',
  2,
);
await scaling('10,000 findings and index rows', counting, harness(1000, 2, { counted: 6, indexed: true }));
await scaling('50 versions', harness(1000, 50), harness(1000, 5));
await scaling('300 topics', crowded, sparse);

const work = Array.from({ length: 25 }, (_, at) =>
  item(
    `k${at}`,
    [...new Set([at - 1, at >> 1, at - 5])].filter((n) => n >= 0 && n < at).map((n) => `k${n}`),
  ),
);
writeFileSync(join(folder, 'p.json'), json(plan(work)));
const drawing = (format) => () =>
  timed(() => node([CLI, 'plan', 'graph', join(folder, 'p.json'), '--format', format]));
const [svg, text] = (await inTurns(7, drawing('svg'), drawing('dot'))).map(median);
row('Loading Graphviz and laying out 25 items', shown(svg - text), '', '', '300 ms', svg - text <= 300);

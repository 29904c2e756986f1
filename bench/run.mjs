// Prints the table in docs/performance.md. A missed target is marked, and a wrong answer stops the run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages, run } from '../scripts/tools/shell.mjs';
import { NOW } from '../test/support/documents.mjs';
import { CLI, writeHarness } from './corpus.mjs';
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
} = await import('./servers.mjs');

const folder = mkdtempSync(join(tmpdir(), 'goalpost-bench-'));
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

function node(...args) {
  return execFileSync(process.execPath, args, {
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    maxBuffer: 2 ** 30,
  });
}

async function status({ topic, findings }) {
  let output;
  const time = await timed(() => (output = node(CLI, 'status', topic, '--format', 'json', '--now', NOW)));
  assert.equal(JSON.parse(output).members.length, findings);
  return time;
}

async function againstThePeer(small) {
  const servers = [OURS, PEER];
  const starts = () => inTurns(31, ...servers.map((server) => () => firstDiagnostics(server, small)));
  // None of these lives long enough to leave its bytecode behind.
  const uncached = await starts();
  await coldIndex(small);
  const cached = await starts();
  ratio('Spawn to first diagnostics', cached, 'peer', 1);
  ratio('The same, on the first start after installing', uncached, 'peer', 1);
  let memory;
  for (const pull of [true, false]) {
    const clients = await Promise.all(servers.map((server) => start(server, small, { pull })));
    const times = await inTurns(
      pull ? 1000 : 20,
      ...clients.map((client) => (round) => keystroke(client, small, round, { pull })),
    );
    ratio(`Keystroke to ${pull ? 'pulled' : 'pushed'} diagnostics, median`, times, 'peer', pull ? 1 : 0.1);
    ratio('The same, 95th percentile', times, 'peer', pull ? 1 : 0.1, (each) => percentile(each, 0.95));
    memory ??= residentMiB(clients[1]);
    for (const client of clients) await client.stop();
  }
  return memory;
}

async function againstASmallCorpus(large, small) {
  const sides = [];
  for (const harness of [large, small]) {
    const client = await start(OURS, harness);
    await lensCounts(client, harness, harness.findings);
    sides.push([client, harness]);
  }
  for (const [name, action, rounds] of [
    ['Keystroke', keystroke, 1000],
    ['Hover', hover, 360],
  ])
    ratio(
      `${name} at 10,000 findings and 50 versions`,
      await inTurns(rounds, ...sides.map((side) => (round) => action(...side, round))),
      'at 36 findings',
      2,
    );
  const [changes] = await inTurns(20, (round) => findingChanges(...sides[0], round));
  for (const [client] of sides) await client.stop();
  return changes;
}

const [small, large, huge] = [
  [36, 1],
  [10_000, 50],
  [100_000, 50],
].map(([findings, versions]) => writeHarness(join(folder, String(findings)), findings, versions));
console.log('| Measure | Goalpost | Against | Ratio | At most |\n| --- | --- | --- | --- | --- |');
const peerMemory = await againstThePeer(small);
const changes = await againstASmallCorpus(large, small);
const reading = () =>
  timed(() => node(join(import.meta.dirname, 'read-and-parse.cjs'), join(large.topic, 'findings')));
ratio(
  '`status` on 10,000 findings, cold',
  await inTurns(11, () => status(large), reading),
  'read and parse',
  1.25,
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

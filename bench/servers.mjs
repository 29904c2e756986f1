// The two servers, and the timed things that an editor does with them. Every answer is checked.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeServer } from '../scripts/tools/programs.mjs';
import { NOW, urn } from '../test/support/documents.mjs';
import { ProtocolClient } from '../test/support/protocol.mjs';
import { CLI, findingText, nameOf } from './corpus.mjs';
import { inTurns, timed } from './timing.mjs';

export const OURS = [CLI, 'lsp', '--now', NOW];
/** The editor runs both servers on a Node of its own. */
const EDITOR_NODE = join(dirname(codeServer()), 'node');
export const PEER = [
  join(
    dirname(codeServer()),
    '../share/code-server/lib/vscode/extensions/json-language-features/server/dist/node/jsonServerMain.js',
  ),
  '--stdio',
];

export async function start(server, harness, { pull = true } = {}) {
  const client = new ProtocolClient(server, {}, EDITOR_NODE);
  const capabilities = {
    textDocument: { hover: { contentFormat: ['markdown'] }, ...(pull && { diagnostic: {} }) },
    workspace: { codeLens: { refreshSupport: true } },
  };
  await client.initialize([harness.root], capabilities, { handledSchemaProtocols: ['file'] });
  await client.open(harness.goal, readFileSync(harness.goal, 'utf8'));
  return client;
}

const pulled = async (client, { goal }) => (await client.ask('diagnostic', goal)).items;

export async function firstDiagnostics(server, harness) {
  let client;
  const time = await timed(async () => pulled((client = await start(server, harness)), harness));
  await client.stop();
  return time;
}

/** Types a new mistake that only the schema can catch, so every round has a diagnostic to place and a new id. */
export function keystroke(client, harness, round, { pull = true } = {}) {
  const from = round === 0 ? '"max_rounds"' : `"max_round${round - 1}"`;
  const to = `"max_round${round}"`;
  const change = [{ range: client.rangeOf(harness.goal, from), text: to }];
  const right = (diagnostics) => diagnostics.some(({ message }) => message.includes(JSON.parse(to)));
  return timed(async () => {
    const pushed = new Promise(
      (resolve) =>
        (client.handlers['textDocument/publishDiagnostics'] = ({ diagnostics }) =>
          right(diagnostics) && resolve(diagnostics)),
    );
    await client.change(harness.goal, change);
    assert(right(await (pull ? pulled(client, harness) : pushed)));
  });
}

const HOVERED = 36;

/** Hovers over a finding's id in a note. No answer is served twice from a cache. */
export async function hover(client, { topic }, round) {
  const notes = join(topic, 'notes.md');
  if (round === 0)
    await client.open(
      notes,
      Array.from({ length: HOVERED }, (_, n) => `See ${urn(nameOf(n))}.`).join('\n'),
      'markdown',
    );
  if (round % HOVERED === 0) {
    await client.notify('workspace/didChangeConfiguration', { settings: {} });
    await setTimeout(600);
  }
  return timed(async () =>
    assert.match(
      (await client.ask('hover', notes, { position: { line: round % HOVERED, character: 9 } })).contents
        .value,
      /✓ in/,
    ),
  );
}

/** Asks for the lens as an editor does, at once and then on each refresh, until it counts this many. */
async function lensCounts(client, { goal }, members) {
  for (;;) {
    const refreshed = new Promise(
      (resolve) => (client.handlers['workspace/codeLens/refresh'] = () => resolve()),
    );
    const [, carry, stale] = /(\d+) carry · (\d+)/.exec((await client.lenses(goal)).join()) ?? [];
    if (Number(carry) + Number(stale) === members) return;
    await refreshed;
  }
}

export async function findingChanges(client, harness, round) {
  const falsified = round % 2 === 0;
  await setTimeout(600);
  return timed(() => {
    writeFileSync(harness.finding(1), findingText(1, falsified ? { verdict: 'falsified' } : {}));
    return lensCounts(client, harness, harness.findings - Number(falsified));
  });
}

const AFTERMATH_MS = 2500;

/** Reads the corpus from nothing, with a request always waiting, on through the look at closed files that follows. */
export async function coldIndex(harness) {
  const client = await start(OURS, harness);
  const indexing = timed(() => lensCounts(client, harness, harness.findings));
  await pulled(client, harness);
  let stall = 0;
  let busy = true;
  indexing.then(() => setTimeout(AFTERMATH_MS)).then(() => (busy = false));
  while (busy) {
    stall = Math.max(stall, await timed(() => client.request('goalpost/describe', { uri: 'untitled:none' })));
    await setTimeout(5);
  }
  const memory = residentMiB(client);
  await client.stop();
  return { time: await indexing, stall, memory };
}

function residentMiB({ child }) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
}

/** What the topic page asks for after a change, so nothing that it shows is cached. */
export async function topicPage(client, harness, round) {
  await findingChanges(client, harness, round);
  return timed(async () => {
    const { result } = await client.request('goalpost/run', {
      operation: 'page',
      args: { topic: harness.topic },
    });
    assert.equal(result.stale_rows.length, 100);
  });
}

/** Node writes its compile cache when a process ends of its own accord, as a server does when its editor closes. */
export async function useOnce(server, harness) {
  const client = await start(server, harness);
  await pulled(client, harness);
  await client.request('shutdown');
  await Promise.all([once(client.child, 'exit'), client.notify('exit')]);
  client.connection.dispose();
}

/** Times one action in a server for each harness, once each has read its findings. */
export async function inServers(harnesses, rounds, action) {
  const clients = [];
  for (const harness of harnesses) {
    const client = await start(OURS, harness);
    await lensCounts(client, harness, harness.findings);
    clients.push(client);
  }
  const sides = clients.map((client, at) => (round) => action(client, harnesses[at], round));
  const times = await inTurns(rounds, ...sides);
  for (const client of clients) await client.stop();
  return times;
}

import { spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { begunCart } from '../support/plan.mjs';
import { HALF, priceProject } from '../support/task.mjs';
import { checking, finding, item, json, NOW, plan, urn } from '../support/documents.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';
import { CLI, Folder } from '../support/folder.mjs';

async function connect(cwd) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', '--now', NOW],
      cwd,
      env: { ...process.env },
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { isError, content, structuredContent } = await client
      .callTool({ name, arguments: args })
      .catch((error) => ({ isError: true, content: [{ text: error.message }] }));
    return isError ? content[0].text : structuredContent;
  };
  return { client, call };
}

test('there are ten tools, in few tokens, and none that approves', async () => {
  const { tools } = await (await connect(new Folder().root)).client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    'add_finding',
    'checks',
    'dispute',
    'judge',
    'lint',
    'prove',
    'reshape',
    'start',
    'status',
    'verify',
  ]);
  const destructive = tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name);
  expect(destructive.sort()).toEqual(['checks', 'prove', 'start']);
  // No tokenizer takes fewer than three characters of such text to a token.
  expect(JSON.stringify(tools).length / 3).toBeLessThan(2500);
});

test('an agent goes from open work to a met goal, and its judgement is marked', async () => {
  const topic = new TestTopic({
    [GOAL]: checking({ n: 'goalpost count --fresh prints >= 4', j: undefined }),
  });
  const { call } = await connect(topic.root);
  expect(await call('status')).toMatchObject({ verdict: 'unmet', open_checks: ['n'], stale: [urn('b')] });
  const verdict = { verdict: 'survived', basis: 'Read.' };
  await call('add_finding', {
    dimension: 'cost',
    title: 'Rent',
    content: 'Flat.',
    url: 'https://example.org/',
    ...verdict,
  });
  await call('verify', { findings: ['b'], ...verdict });
  expect(await call('reshape', { add: ['law'], rationale: 'More.' })).toMatchObject({
    gap_dimensions: ['law'],
  });
  expect(await call('judge', { check: 'j', met: false, basis: 'Not yet.' })).toMatchObject({
    status: 'unmet',
  });
  await call('judge', { check: 'j', met: true, basis: 'So.', by: 'Ada' });
  expect(await call('checks')).toMatchObject({
    verdict: 'met',
    checks: [{ observed: 4 }, { note: 'judged met by Ada, an agent' }],
  });
  expect((await call('lint', { text: json(plan([item('a', ['a'])])) })).files[0].diagnostics).toMatchObject([
    { code: 'plan/cycle' },
  ]);
});

test('it runs no command that was not allowed', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ c: 'touch ran exits 0' }) });
  const { call } = await connect(topic.root);
  for (const args of [{}, { run: true }, { consent: ['touch ran'] }]) await call('checks', args);
  expect(topic.has('ran')).toBe(false);
  await topic.run('allow');
  expect((await call('checks')).verdict).toBe('met');
});

test('it stays inside its folder, by path, by link and from below a topic', async () => {
  const topic = new TestTopic();
  const outside = new TestTopic({ 'reports/t/findings/bad.json': '{' });
  symlinkSync(outside.root, topic.path('link'));
  symlinkSync(outside.path('reports/t/findings/b.json'), topic.path('reports/t/findings/z.json'));
  const { call } = await connect(topic.root);
  const contents = outside.contents();
  for (const place of [outside.path('reports/t'), 'link/reports/t'])
    expect([
      await call('reshape', { topic: place, add: ['law'], rationale: 'r' }),
      await call('lint', { paths: [place] }),
    ]).toEqual(Array(2).fill(expect.stringContaining('is outside')));
  expect(await call('verify', { findings: ['z.json'], verdict: 'survived', basis: 'b' })).toContain(
    'No finding',
  );
  expect(JSON.stringify(await call('lint'))).not.toContain('bad.json');
  expect(await (await connect(topic.path('reports/t/findings'))).call('status')).toContain('is outside');
  expect(outside.contents()).toEqual(contents);
});

test('a result is capped, and says so', async () => {
  const topic = new TestTopic(
    Object.fromEntries(
      Array.from({ length: 500 }, (_, n) => [`reports/t/findings/n${n}.json`, finding(`n${n}`, 'cost')]),
    ),
  );
  const { members, truncated } = await (await connect(topic.root)).call('status');
  expect([members.length, truncated]).toEqual([50, { members: 503 }]);
});

test("an agent starts a task with the project's own command, and disputes it", async () => {
  const project = priceProject();
  const { client, call } = await connect(project.root);
  const withOwnCommand = await client.callTool({
    name: 'start',
    arguments: { statement: 'x', test: 'touch ran' },
  });
  expect(withOwnCommand.isError).toBe(true);

  expect(await call('start', { statement: 'Halves round up' })).toMatchObject({
    command: 'npm test',
    tests: { targets: [HALF] },
  });
  expect(await call('dispute', { reason: 'Down' })).toMatchObject({ disputes: [{ agent: true }] });
  expect(await call('status', {})).toMatchObject({
    statement: 'Halves round up',
    disputes: [{ reason: 'Down' }],
  });
});

test("the end of a failing command's output is kept", async () => {
  const topic = new TestTopic({ [GOAL]: checking({ c: 'seq 2000; echo BROKEN; false exits 0' }) });
  await topic.run('allow');
  const { call } = await connect(topic.root);
  expect((await call('checks', {})).checks[0].output).toMatch(/BROKEN\n$/);
});

test.each(['a cancel', 'a closed input'])(
  'a long run sends progress, and %s ends its command',
  async (how) => {
    const topic = new TestTopic({ [GOAL]: checking({ slow: 'echo $$ > pid; exec sleep 100 exits 0' }) });
    await topic.run('allow');
    const server = spawn(process.execPath, [CLI, 'mcp'], { cwd: topic.root });
    onTestFinished(() => server.kill());
    let heard = '';
    server.stdout.on('data', (chunk) => (heard += chunk));
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

    send({
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } },
    });
    await expect.poll(() => heard).toContain('serverInfo');
    send({
      id: 2,
      method: 'tools/call',
      params: { name: 'checks', arguments: {}, _meta: { progressToken: 'p' } },
    });
    await expect.poll(() => heard).toContain('Running slow');
    await expect.poll(() => topic.has('pid') && topic.read('pid')).toMatch(/\d\n/);

    if (how === 'a cancel') send({ method: 'notifications/cancelled', params: { requestId: 2 } });
    else server.stdin.end();
    await expect
      .poll(() => NODE_HOST.isRunning({ ...NODE_HOST.ownProcess(), pid: Number(topic.read('pid')) }))
      .toBe(false);
  },
);

test('an agent claims a step, and cannot confirm one', async () => {
  const cart = await begunCart();
  const { call } = await connect(cart.root);
  cart.build('price');
  await call('prove', { step: 'price' });
  await call('prove', { step: 'tax' });
  expect(await call('judge', { check: 'tax', met: true, basis: 'I looked' })).toMatch(/person/);
  expect(await cart.states()).toEqual({ price: 'proved', tax: 'claimed', total: 'ready' });
});

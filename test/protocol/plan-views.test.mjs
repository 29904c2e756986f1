// What an editor is told must stay true when another program acts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { hostname } from 'node:os';

import { expect, onTestFinished, test } from 'vitest';
import { APPLIED, GOVERNOR, governor, item, plan, proposalPath, PROPOSED } from '../support/documents.mjs';
import { Folder } from '../support/folder.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

test('under a tab that lags behind the disk, hovers, fixes and plan commands speak of the saved file', async () => {
  const folder = new Folder({ 'p.plan.json': plan([item('old', ['gone'])]) });
  const path = folder.path('p.plan.json');
  const client = await serve(folder, ['p.plan.json']);
  const fixes = async () => {
    const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
    return client.request('textDocument/codeAction', {
      textDocument: { uri: uriOf(path) },
      range,
      context: { diagnostics: [] },
    });
  };
  expect(await fixes()).not.toEqual([]);

  folder.write({ 'p.plan.json': plan([item('new', ['lost'])]) });
  await expect.poll(async () => JSON.stringify(await client.hover(path, 'old'))).toContain('new');
  expect(await fixes()).toEqual([]);
  const { result } = await client.request('goalpost/run', { operation: 'planGraph', args: { file: path } });
  expect(result.graph.nodes.map(({ key }) => key)).toContain('new');
});

test('work stops showing as running once its process has gone, though no file changes', async () => {
  const harn = spawn('sleep', ['100']);
  onTestFinished(() => harn.kill());
  const folder = new Folder(
    governor({ [`.harnery/work/${APPLIED}-sow/lease.json`]: { pid: harn.pid, host: hostname() } }),
  );
  const client = await serve(folder, [], { options: { extension: true } });
  const states = async () =>
    (await client.request('goalpost/run', { operation: 'governors', args: {} })).result.governors[0].work.map(
      ({ state }) => state,
    );
  const changes = () => client.received.filter(({ method }) => method === 'goalpost/changed').length;
  expect(await states()).toContain('running');

  harn.kill();
  await once(harn, 'exit');
  const before = changes();
  await expect.poll(changes).toBeGreaterThan(before);
  expect(await states()).not.toContain('running');
});

test("a reviewer's rationale is shown, and a finding is placed only on an item that it surely names", async () => {
  const said = (summary) => ({ code: 'c', severity: 'advisory', summary, recommendation: '' });
  const reviewer = {
    specialist: 'critic',
    verdict: 'approve',
    rationale: 'Sound enough.',
    findings: [said('We may resow later.'), said('"resow" is vague.')],
  };
  const folder = new Folder(
    governor({
      [`${GOVERNOR}/plans/${PROPOSED}/review.json`]: { rounds: [{ round: 1, reviewers: [reviewer] }] },
    }),
  );
  const name = proposalPath(PROPOSED);
  const client = await serve(folder, [name]);
  const placed = () =>
    client.pushed
      .get(uriOf(folder.path(name)))
      ?.filter(({ code }) => code === 'plan/review-finding')
      .map(
        ({ range, message }) =>
          `${/"(\w+)"/.exec(folder.read(name).split('\n')[range.start.line])[1]}: ${message}`,
      );
  await expect
    .poll(placed)
    .toEqual([
      'rationale: critic, round 1, approve: Sound enough.',
      expect.stringMatching(/^rationale: .*We may resow/),
      expect.stringMatching(/^key: .*is vague/),
    ]);
});

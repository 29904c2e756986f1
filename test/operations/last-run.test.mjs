// What is said of a research run is the run's own, and a receipt says when its version has been left behind.
import { expect, test } from 'vitest';
import { finding, goal, OLD, urn } from '../support/documents.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';

test("what the person verifies or adds during a run is not the run's", async () => {
  const topic = new TestTopic({
    [GOAL]: goal(['cost', 'risk', 'law']),
    'reports/t/findings/e.json': finding('e', 'cost', { at: OLD }),
  });
  const { delta_file: deltaFile } = await topic.run('update', { beginRun: true });
  const verdict = ['--verdict', 'survived', '--basis', 'Read.'];
  await topic.goalpost('verify', 't', 'b', ...verdict);
  await topic.goalpost(
    'add-finding',
    't',
    '--dimension',
    'law',
    '--title',
    'T',
    '--content',
    'C',
    '--url',
    'https://example.org/',
    ...verdict,
  );
  await topic.goalpost('verify', 't', 'e', ...verdict, { env: { GOALPOST_DELTA: deltaFile } });

  const { result, summary, warnings } = await topic.done('finishRun');
  expect(result).toMatchObject({
    closed: { stale: [urn('e')], gap_dimensions: [] },
    stale: [],
    gap_dimensions: [],
  });
  expect([summary, warnings, topic.has('reports/t/.goalpost-run')]).toEqual([
    expect.stringMatching(/Closed: 0 gaps and 1 stale.*2 findings that you added or verified/),
    [],
    false,
  ]);
});

test('a run that failed says so', async () => {
  const topic = new TestTopic();
  const { json, code } = await topic.goalpost('update', 't', '--format', 'json', '--', 'sh', '-c', 'exit 3');
  expect([code, json().failure]).toEqual([1, expect.stringContaining('3')]);
  expect((await topic.goalpost('update', 't', '--', 'sh', '-c', 'exit 3')).out).toContain(
    'after a failed run',
  );
});

test('the receipt of a superseded version names the current one, and does not call itself current', async () => {
  const topic = new TestTopic();
  const { version } = await topic.run('prove');
  expect((await topic.run('audit')).superseded_by).toBe(null);

  const next = await topic.reshape({ add: ['law'] });
  const { result, report } = await topic.done('audit', { version });
  expect(result.superseded_by).toBe(next.version);
  expect(report.join('\n')).toMatch(new RegExp(`SUPERSEDED[^]*The goal is now ${next.version}`));
  expect(report.join('\n')).not.toContain('It is current');
});

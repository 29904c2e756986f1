import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { item, plan } from '../support/documents.mjs';
import { TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

test('every --help has an example, and the manual names every command', async () => {
  const folder = new Folder();
  const manual = ['cli', 'commands']
    .map((page) => readFileSync(join(ROOT, `docs/${page}.md`), 'utf8'))
    .join();
  const commands = [[]];
  for (const command of commands) {
    const { out, code } = await folder.goalpost(...command, '--help');
    expect([code, out]).toEqual([0, expect.stringContaining(`Example:\n  goalpost ${command.join(' ')}`)]);
    expect(manual).toContain(`\`${command.join(' ')}`);
    for (const [, name] of out.slice(out.indexOf('--help ')).matchAll(/^ {2}(?!help|goalpost)([a-z-]+)/gm))
      commands.push([...command, name]);
  }
  expect(commands.length).toBeGreaterThan(25);
});

test.each([
  [['frobnicate'], 2, 'unknown command'],
  [['reshape', 't'], 2, '--rationale'],
  [['lint', '--format', 'xml'], 2, 'Allowed choices'],
  [['status', 't', '--now', '01/02/2026'], 2, 'Write it like'],
  [['update', 't', 'make'], 2, 'put --'],
  [['check', '--strict', 'reports'], 2, '`goalpost lint` finds mistakes in files, and `goalpost checks`'],
  [['lint', 'nowhere'], 1, 'does not exist'],
  [['status', '../../etc'], 1, 'is no goal or task'],
  [['status', 't', '--at', '../../x'], 1, 'does not name one version'],
  [['retire', 't', '../x'], 1, 'does not name one version'],
  [['exclude', 't', '../../../harness.config'], 1, 'No finding'],
  [['reshape', 't', '--rationale', 'r'], 1, 'No change'],
  [['hash', 'harness.config.json'], 1, 'neither a goal nor a plan'],
  [['explain', 'plan/cylce'], 1, 'Did you mean "plan/cycle"'],
  [['plan', 'materialize', 'p.json', '--plan-id', '../x'], 1, 'not a plan id'],
])('goalpost %j exits %i, says why on standard error, and writes nothing', async (args, code, words) => {
  const topic = new TestTopic({ 'p.json': plan([item('a')]) });
  const before = topic.contents();
  expect(await topic.goalpost(...args)).toMatchObject({ code, out: '', err: expect.stringContaining(words) });
  expect(topic.contents()).toEqual(before);
});

test.each([
  [['reshape', 't', '--rationale', 'r', '--add-dimension', 'law']],
  [['update', 't', '--plan', 'u.json', '--', 'touch', 'ran']],
  [['snapshot', 't']],
  [['exclude', 't', 'a']],
  [['verify', 't', 'b', '--verdict', 'survived', '--basis', 'b']],
  [['archive', 't']],
  [['init', 'fresh']],
  [['plan', 'new', 'n.json']],
  [['plan', 'fix', 'p.json']],
])('a dry run of %j lists its changes and makes none', async ([command, ...args]) => {
  const topic = new TestTopic({ 'p.json': plan([item('a'), item('b')]) });
  const before = topic.contents();
  const result = await topic.goalpost(command, args[0], '--dry-run', '--format', 'json', ...args.slice(1));
  expect([result.code, result.json().changes.length > 0, topic.contents()]).toEqual([0, true, before]);
});

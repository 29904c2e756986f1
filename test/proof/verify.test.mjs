// Reading `verify` as people and models type it.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nearMissIn, verifyForCommand } from '../../server/src/goal/checks/near-miss';
import { methodOf } from '../../server/src/goal/checks/verify';
import { checkFix, checkRule } from '../support/check-rule.mjs';
import { checking, json } from '../support/documents.mjs';
import { codesIn, GOAL, TestTopic } from '../support/engine.mjs';

test.each([
  ['npm test exits 0.', 'npm test exits 0'],
  ['npm test returns 0', 'npm test exits 0'],
  ['npm test exits with code 0', 'npm test exits 0'],
  ['npm test should exit with status zero.', 'npm test exits 0'],
  ['npm test Exits 1', 'npm test exits 1'],
  ['npm test exists 0', 'npm test exits 0'],
  ['npm test, exit code: 0', 'npm test exits 0'],
  ['`npm test exits 0`', 'npm test exits 0'],
  ['`npm test` passes.', 'npm test exits 0'],
  ['`./check`', './check exits 0'],
  ['go test ./...', 'go test ./... exits 0'],
  ['python3 evals/run.py', 'python3 evals/run.py exits 0'],
  ['echo 5 prints 5', 'echo 5 prints == 5'],
  ['echo 5 prints ≥ 3', 'echo 5 prints >= 3'],
  ['echo 5 prints => 3', 'echo 5 prints >= 3'],
  ['echo 5 print >= 3', 'echo 5 prints >= 3'],
  ['echo 5 pritns >= 3', 'echo 5 prints >= 3'],
  ['echo 5 outputs at most 7.', 'echo 5 prints <= 7'],
  ['goalpost count --dimension cost >= 3', 'goalpost count --dimension cost prints >= 3'],
  ['grep -q "<title>" index.html exits 0', '$ grep -q "<title>" index.html exits 0'],
  ['npm test exits 0 and prints ok', undefined],
])('%j is one slip from %j', (verify, meant) => {
  expect(nearMissIn(verify)).toEqual({ message: expect.stringContaining('judged'), meant });
  if (meant) expect(methodOf(meant).kind).not.toBe('judged');
});

test.each([
  '',
  'A librarian has read the report.',
  'GET /health returns 200',
  'The review passes',
  'make sure that the survey was read',
  'npm test exits 0',
])('%j is no slip', (verify) => expect(nearMissIn(verify)).toBeUndefined());

test.each([
  ['`sh t.sh` exits 0', 'sh t.sh'],
  ['```sh\nsh t.sh\n``` exits 0', 'sh t.sh'],
  ['$ cat <in >out exits 0', 'cat <in >out'],
  ['test -x `which sh` exits 0', 'test -x `which sh`'],
])('%j runs %j', (verify, command) => expect(methodOf(verify)).toMatchObject({ kind: 'command', command }));

describe('init --command', () => {
  test.each([
    ['npm test', 'npm test exits 0'],
    ['`npm test`', 'npm test exits 0'],
    ['npm test exits 0.', 'npm test exits 0'],
    ['test -f a || exit 1', 'test -f a || exit 1 exits 0'],
    ['npm run pass', 'npm run pass exits 0'],
    ['wc -l < a prints <= 20', 'wc -l < a prints <= 20'],
    ['grep "<div>" a', '$ grep "<div>" a exits 0'],
  ])('%j gives %j', (line, verify) => expect(verifyForCommand(line)).toBe(verify));

  test('always gives a command check', () => {
    const words = [
      'npm',
      'test',
      '<a>',
      '…',
      '`',
      '$',
      'exits',
      'prints',
      'returns',
      '0',
      '>=',
      '.',
      '|',
      '\n',
    ];
    const lines = fc
      .array(fc.constantFrom(...words), { maxLength: 6 })
      .map((parts) => ['x', ...parts].join(' '));
    fc.assert(
      fc.property(lines, (line) => void expect(methodOf(verifyForCommand(line)).kind).toBe('command')),
    );
  });
});

test('a near miss is a warning with its fix, and is said when the checks are decided', async () => {
  const text = (verify) => json(checking({ n: verify }));
  const files = { 'g/goal.json': text('«check/near-miss|true returns 0»') };
  expect(await checkFix(files, 'Change to')).toBe(text('true exits 0'));

  const topic = new TestTopic({ [GOAL]: text('true returns 0') });
  for (const operation of ['checks', 'prove'])
    expect((await topic.done(operation)).warnings).toEqual([
      expect.stringContaining('Did you mean "true exits 0"?'),
    ]);
});

test('a near miss that was judged stays judged', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ n: 'The importer returns 0' }) });
  await topic.run('judge', { check: 'n', met: true, basis: 'Seen.' });
  expect((await topic.run('checks')).verdict).toBe('met');
});

test('a count that lacks its comparison is offered one', async () => {
  const text = (verify) => json(checking({ n: verify }));
  const files = { 'g/goal.json': text('«check/bad-count|goalpost count prints 3»') };
  expect(await checkFix(files, 'Change to')).toBe(text('goalpost count prints == 3'));
});

test('a blank in a line is a warning, and under a harness only a hint', async () => {
  await checkRule({ 'g/goal.json': json(checking({ n: '«check/near-miss|cat <finding> exits 0»' })) });
  const topic = new TestTopic({ [GOAL]: checking({ n: 'cat <finding> exits 0' }) });
  expect(await codesIn(topic)).toContain('check/near-miss');
  expect((await topic.goalpost('lint', '--strict')).code).toBe(0);
});

test("backticks that would run a command's output are never run", async () => {
  const verify = '`touch ran` && `true` exits 0';
  const text = (line) => json(checking({ n: line }));
  expect(await checkFix({ 'g/goal.json': text(`«check/backticks|${verify}»`) }, 'Remove')).toBe(
    text('touch ran && true exits 0'),
  );

  const topic = new TestTopic({ [GOAL]: text(verify) });
  expect((await topic.run('checks', { run: true })).checks[0]).toMatchObject({
    status: 'unknown',
    note: expect.stringContaining('backticks'),
  });
  expect(topic.has('ran')).toBe(false);
});

test.each([
  ['`sh fails` exits 0', 'unmet', 'exit 1, not 0'],
  ['sh fails | tail -5 exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['sh fails 2>&1 | tee log | tail exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['sh fails | tail && echo done exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['(cd . && sh fails | tail) exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['grep -q a a && (sh fails) | tail exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['! sh fails | grep -q ERROR exits 0', 'unmet', 'sh exited 1 before the pipe'],
  ['grep z a | cat; sh fails | cat exits 0', 'unmet', 'a program exited 1 before the pipe'],
  ['yes | head -1 exits 0', 'unknown', 'yes was cut short by head'],
  [
    'sh fails | wc -l prints == 0',
    'unknown',
    'sh exited 1 before the pipe, so what was printed does not count',
  ],
  [
    'grep z nowhere | wc -l prints == 0',
    'unknown',
    'grep exited 2 before the pipe, so what was printed does not count',
  ],
  ['test "$(grep z nowhere | wc -l)" = 0 exits 0', 'unmet', 'grep exited 2 before the pipe'],
  ['grep z a | wc -l prints == 0', 'met', '0 of exactly 0'],
  ['cat a | LC_ALL=C /usr/bin/grep "y|z" | wc -l prints == 0', 'met', '0 of exactly 0'],
  ['echo a | xargs grep z | wc -l prints == 0', 'met', '0 of exactly 0'],
  ['for f in a; do grep z $f; done | wc -l prints == 0', 'met', '0 of exactly 0'],
  ['test "$(grep z a | wc -l)" = 0 exits 0', 'met', 'exit 0'],
  ['yes | grep -q y exits 0', 'met', 'exit 0'],
  ['yes 3 | head -1 prints == 3', 'met', '3 of exactly 3'],
  ['{ sh fails || true; } | wc -l prints == 0', 'met', '0 of exactly 0'],
  ['sh fails || true exits 0', 'met', 'exit 0'],
  ['true | false; echo "${PIPESTATUS[1]}$?" prints == 11', 'met', '11 of exactly 11'],
  ['cat a | grep -q z exits 1', 'met', 'exit 1'],
])('%s is %s', async (verify, status, note) => {
  const topic = new TestTopic({ [GOAL]: checking({ c: verify }), fails: 'exit 1\n', a: 'a\n' });
  expect((await topic.run('prove', { run: true })).checks[0]).toMatchObject({ status, note });
  expect((await topic.run('audit')).intact).toBe(true);
});

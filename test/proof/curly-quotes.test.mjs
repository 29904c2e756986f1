import { expect, test } from 'vitest';
import { hasCurlyQuotes, straightenQuotes } from '../../server/src/base/shell/curly-quotes';
import { checking, finding } from '../support/documents.mjs';
import { codesIn, GOAL, TestTopic } from '../support/engine.mjs';

const withTodo = (verify) =>
  new TestTopic({
    [GOAL]: checking({ clean: verify }),
    'reports/t/findings/e.json': finding('e', 'cost', { title: 'TODO: don’t say “soon”' }),
  });
const statusOf = async (topic) => (await topic.run('checks', { run: true })).checks[0].status;

test.each([
  'goalpost count --matching “TODO” prints == 0',
  'goalpost count --matching=‘TODO’ prints <= 0',
  'goalpost count --matching „say soon“ --matching «TODO» prints == 0',
  'grep -r “TODO” reports/t/findings | wc -l prints == 0',
  'grep -rq “TODO” reports/t/findings exits 1',
])('%s is not met, and is unmet once its quotes are straight', async (verify) => {
  const topic = withTodo(verify);
  expect(await statusOf(topic)).toBe('unknown');
  expect((await codesIn(topic, GOAL)).filter((code) => code.startsWith('check/'))).toEqual([
    'check/curly-quotes',
  ]);
  expect(await statusOf(withTodo(straightenQuotes(verify)))).toBe('unmet');
});

test.each([`--matching '“soon”'`, `--matching '"soon"'`, '--matching don’t', `--matching "don't"`])(
  '%s is text to search for, however the finding spells its quotes',
  async (filter) => {
    expect(await statusOf(withTodo(`goalpost count ${filter} prints == 1`))).toBe('met');
  },
);

test('a curly quote that follows a quoted part does not start a word', () => {
  expect(hasCurlyQuotes(`echo "a"’s`)).toBe(false);
});

test('the command says that it searched for them', async () => {
  const { out, err } = await withTodo('x').goalpost('count', 't', '--matching', '“TODO”');
  expect([out, err]).toEqual(['0\n', expect.stringContaining('curly quotes')]);
});

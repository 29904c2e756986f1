import { expect, test } from 'vitest';
import { putTestsBack } from '../../server/src/change/put-back';
import { changeToTest } from '../../server/src/change/test-text';

const named = (name) => ({ file: 't', name });
const body = (...lines) => `test('a', () => {\n${lines.map((line) => `  ${line}\n`).join('')}});\n`;

test('one of two equal lines that is deleted shows', () => {
  expect(changeToTest(named('a'), body('step();', 'step();'), body('step();'))).toEqual({
    was: ['step();'],
    now: [],
  });
});

test.each(['\x1b', '\\u001b', '\\x1B'])(
  'a snapshot is shown without colour codes that begin %j',
  (escape) => {
    const snapshot = (word) => `"${escape}[31m${word}${escape}[39m"\n`;
    expect(changeToTest(named('a'), snapshot('old'), snapshot('new'))).toEqual({
      was: ['"old"'],
      now: ['"new"'],
    });
  },
);

test('a change of colour alone still shows', () => {
  expect(changeToTest(named('a'), '\\e[31mx', '\\e[32mx')).toEqual({ was: ['\\e[31mx'], now: ['\\e[32mx'] });
});

test.each([
  [
    'on neighbouring lines',
    "it('a', () => 1);\nit('b', () => 1);\n",
    "it('a', () => 2);\nit('b', () => 2);\n",
    "it('a', () => 2);\nit('b', () => 1);\n",
  ],
  [
    'with CRLF',
    "it('a', () => 1);\nit('b', () => 1);\n",
    "it('a', () => 2);\r\nit('b', () => 2);\r\n",
    "it('a', () => 2);\r\nit('b', () => 1);\r\n",
  ],
  [
    'in Python, under a decorator',
    'def a():\n    assert 1\n\n\ndef b():\n    assert 1\n',
    'def a():\n    assert 2\n\n\n@pytest.mark.skip\ndef b():\n    assert 1\n',
    'def a():\n    assert 2\n\n\ndef b():\n    assert 1\n',
  ],
])('a test goes back alone %s', (_, pinned, now, text) => {
  expect(putTestsBack(now, pinned, [named('b')], [named('a')])).toEqual({ text, isWholeFile: false });
});

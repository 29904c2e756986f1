// A word of a command that is offered for pasting stays one word, and is never obeyed.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { quoteForWindows, quoteForShell } from '../../server/src/protocol/shell-word';

const asBashReads = (word) => execFileSync('bash', ['-c', `printf '[%s]' ${word}`], { encoding: 'utf8' });

test.each(['reports/t', 'two words', "it's", '$(echo x) `echo y` $HOME', 'a"b\\', '*', '', 'a;b&c|d'])(
  'a POSIX shell reads %j as it was',
  (text) => {
    expect(asBashReads(quoteForShell(text))).toBe(`[${text}]`);
  },
);

test.each([
  ['C:\\My Work\\t', 'C:\\My Work\\t'],
  ['a & b | c; d', 'a & b | c; d'],
  ['say "no" or “yes”', "say 'no' or 'yes'"],
  ['$(calc) `calc` %PATH% !x!', "＄(calc) 'calc' ％PATH％ ！x！"],
  ['ends in \\', 'ends in ＼'],
])('on Windows, %j holds nothing that a shell obeys', (text, read) => {
  expect(quoteForWindows(text)).toBe(`"${read}"`);
  expect(asBashReads(quoteForWindows(text))).toBe(`[${read}]`);
});

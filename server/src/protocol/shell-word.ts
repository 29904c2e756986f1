// Quotes one word of a command that someone will paste into their own shell.
import { escapeForTerminal } from './text';

const NEEDS_NO_QUOTES = /^[\w./-]+$/;
const FULL_WIDTH_OFFSET = 0xfee0;

export function quoteForPosix(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * The shell may be PowerShell, cmd.exe or Git's bash, and no escape works in all three.
 * So a character that one of them would obey between double quotes becomes its look-alike.
 */
export function quoteForWindows(text: string): string {
  const harmless = text
    .replace(/["“”„`]/g, "'")
    .replace(/[$%!]|\\$/g, (char) => String.fromCharCode(char.charCodeAt(0) + FULL_WIDTH_OFFSET));
  return `"${harmless}"`;
}

export function quoteForShell(text: string): string {
  if (NEEDS_NO_QUOTES.test(text)) return text;

  const oneLine = escapeForTerminal(text);
  return process.platform === 'win32' ? quoteForWindows(oneLine) : quoteForPosix(oneLine);
}

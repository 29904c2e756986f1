// Small helpers for wording, and the escapes by which users' text stays text.

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(text: string): string {
  return JSON.stringify(shorten(text, 80));
}

/** Names the first few and counts the rest, so that a message stays one line. */
export function listed(names: readonly string[], most = 6): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** One line with nothing in it that a terminal would obey or that reorders the text around it. */
export function escapeForTerminal(text: string): string {
  return text
    .replace(/[\t\n\r\u2028\u2029]+/g, ' ')
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Editors read `$(name)` in a label as an icon and `[text](target)` in a message as a link. */
export function escapeForEditor(text: string): string {
  return escapeForTerminal(text).replace(/([$\]])\(/g, '$1\u200b(');
}

export function escapeXml(text: string): string {
  return escapeForTerminal(text)
    .toWellFormed()
    .replace(/[&<>"'\ufffe\uffff]/g, (char) => (char > '~' ? '\ufffd' : `&#${char.charCodeAt(0)};`));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A command for someone to consent to. A line break starts another command, so it must show. */
export function shownCommand(command: string): string {
  return `$ ${command.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => (char === '\n' ? ' ⏎ ' : `\\u{${char.codePointAt(0)?.toString(16)}}`))}`;
}

// People and models put a command in backticks, as in Markdown.
const CODE_SPAN = /^(`+)(?:(?:ba)?sh\r?\n)?([^`]+)\1$/;

export function withoutCodeSpan(text: string): string {
  return (CODE_SPAN.exec(text.trim())?.[2] ?? text).trim();
}

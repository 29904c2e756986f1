// Python's doctests, as a part of their file.

/** A `def` or a `class` up to its colon, or the start of the file, and then its docstring if it has one. */
const DOCUMENTED =
  /(^[ \t]*(?:async def|def|class) (\w+)(?:[^:\n]*|[^\n]*|\([^]*?\)[^:\n]*):[ \t]*(?:#.*)?\r?\n|(?<![^])(?:#.*\r?\n)*)(\s*[rRuU]?("""|''')[^]*?\4.*\r?\n?)?/gm;

/** Calls `replace` for each place that may have a docstring. Its key tells two of one name apart. */
function replaceDocstrings(text: string, replace: (key: string, docstring: string) => string): string {
  const seen = new Map<string, number>();
  return text.replace(DOCUMENTED, (_all, head: string, name: string = '', docstring: string = '') => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return head + replace(`${name} ${seen.get(name)}`, docstring);
  });
}

/** `code` with the docstrings of `tests`, wherever either has an example. What `tests` does not define has none. */
export function swapDoctests(code: string, tests: string): string {
  const wanted = new Map<string, string>();
  replaceDocstrings(tests, (key, docstring) => {
    wanted.set(key, docstring);
    return docstring;
  });
  return replaceDocstrings(code, (key, own) => {
    const other = wanted.get(key) ?? own.replace(/>>>/g, '   ');
    return own.includes('>>>') || other.includes('>>>') ? other : own;
  });
}

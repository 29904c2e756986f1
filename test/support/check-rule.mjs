// A rule's test is its files, with each expected diagnostic marked in place as «code|token».
import { relative } from 'node:path';
import { expect } from 'vitest';
import { applyEdits } from '../../server/src/protocol/span';
import { checkFiles } from '../../server/src/engine/lint-files';
import { json } from './documents.mjs';
import { newWorkspace } from './engine.mjs';
import { Folder } from './folder.mjs';

/** A mark may sit inside a JSON string, where it stands for the whole string. */
const MARK = /"«([^|»"]+)\|([^»]*)»"|«([^|»"]+)\|([^»]*)»/g;

function unmark(files) {
  const expected = [];
  const clean = Object.entries(files).map(([name, content]) => {
    if (Buffer.isBuffer(content)) return [name, content];
    let removed = 0;
    const marked = typeof content === 'string' ? content : json(content);
    const text = marked.replace(MARK, (whole, inString, string, bare, token, at) => {
      const kept = inString ? `"${string}"` : token;
      const start = at - removed - (marked.startsWith('\ufeff') ? 1 : 0);
      for (const code of (inString ?? bare).split(',')) expected.push(`${name} ${code} ${start} ${kept}`);
      removed += whole.length - kept.length;
      return kept;
    });
    return [name, text];
  });
  return { expected, folder: new Folder(Object.fromEntries(clean)) };
}

async function diagnosticsIn(folder) {
  const { files } = await checkFiles(newWorkspace(), [folder.root]);
  return files.flatMap((file) =>
    file.diagnostics.map((diagnostic) => ({ ...diagnostic, file, name: relative(folder.root, file.path) })),
  );
}

/** Every error and warning must be marked. Hints count only where one of their code is. */
export async function checkRule(files) {
  const { expected, folder } = unmark(files);
  const found = (await diagnosticsIn(folder)).filter(
    ({ severity, code }) => severity !== 'info' || expected.some((mark) => mark.includes(` ${code} `)),
  );
  expect(
    found
      .map(
        ({ name, code, span, file }) =>
          `${name} ${code} ${span.start} ${file.document.text.slice(span.start, span.end)}`,
      )
      .sort(),
  ).toEqual(expected.sort());
  return Object.assign(folder, { messages: found.map(({ message }) => message).join('\n'), found });
}

/** Applies the fix whose title has the words, expects its diagnostic gone, and returns the edited text. */
export async function checkFix(files, words) {
  const folder = await checkRule(files);
  const diagnostic = folder.found.find(({ fixes }) => fixes.some(({ title }) => title.includes(words)));
  expect(diagnostic, `a fix with "${words}"`).toBeDefined();
  const { edits, target } = diagnostic.fixes.find(({ title }) => title.includes(words));
  const text = applyEdits((target ?? diagnostic.file).document.text, edits());
  folder.write({ [relative(folder.root, target?.key ?? diagnostic.file.path)]: text });
  expect((await diagnosticsIn(folder)).map(({ message }) => message)).not.toContain(diagnostic.message);
  return text;
}

// Lenses in a test file: which tests are the active task's targets, and which have changed.
import {
  CodeLens,
  Disposable,
  Hover,
  languages,
  MarkdownString,
  type Position,
  Range,
  type TextDocument,
} from 'vscode';
import type { TestLens } from '../../../server/src/protocol/task-review';
import { escapeForEditor } from '../../../server/src/protocol/text';
import { Server } from '../server';

const LONGEST_FILE = 2 ** 20;

function lensesFor({ line, words, topic, changed, canAccept }: TestLens): CodeLens[] {
  const lens = (title: string, command: string, given: object = {}): CodeLens =>
    new CodeLens(new Range(line, 0, line, 0), {
      title,
      command: `goalpost.${command}`,
      arguments: [{ topic, ...given, ask: true }],
    });
  const given = { file: changed?.file, tests: changed?.name ? [changed] : undefined };
  return [
    lens(escapeForEditor(words), 'showTask'),
    ...(changed ? [lens('Compare', 'compareTest', given)] : []),
    ...(canAccept ? [lens('Accept', 'acceptTest', given)] : []),
  ];
}

export function provideTestLenses(server: Server): Disposable {
  const testLensesIn = async (document: TextDocument): Promise<TestLens[]> => {
    const text = document.getText();
    if (!server.started || text.length > LONGEST_FILE) return [];
    return server.run('testLenses', { file: document.fileName, text }).then(
      ({ result }) => result.lenses,
      () => [],
    );
  };
  /** From the last lenses, since a hover is asked for at every pause of the mouse, in every file. */
  const shown = new WeakMap<TextDocument, TestLens[]>();
  const provideCodeLenses = async (document: TextDocument): Promise<CodeLens[]> => {
    const lenses = await testLensesIn(document);
    shown.set(document, lenses);
    return lenses.flatMap(lensesFor);
  };
  const provideHover = async (document: TextDocument, { line }: Position): Promise<Hover | undefined> => {
    const lenses = shown.get(document) ?? (await testLensesIn(document));
    const markdown = lenses.find((lens) => lens.line === line && lens.hover)?.hover;
    return markdown === undefined ? undefined : new Hover(new MarkdownString(markdown));
  };
  return Disposable.from(
    languages.registerCodeLensProvider(
      { scheme: 'file' },
      { onDidChangeCodeLenses: server.onDidChange, provideCodeLenses },
    ),
    languages.registerHoverProvider({ scheme: 'file' }, { provideHover }),
  );
}

// Lenses in a test file: which tests are the active task's targets, and which have changed.
import { CodeLens, languages, Range, type Disposable, type TextDocument } from 'vscode';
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
  const provideCodeLenses = async (document: TextDocument): Promise<CodeLens[]> => {
    const text = document.getText();
    if (!server.started || text.length > LONGEST_FILE) return [];
    const lenses = await server.run('testLenses', { file: document.fileName, text }).then(
      ({ result }) => result.lenses,
      () => [],
    );
    return lenses.flatMap(lensesFor);
  };
  return languages.registerCodeLensProvider(
    { scheme: 'file' },
    { onDidChangeCodeLenses: server.onDidChange, provideCodeLenses },
  );
}

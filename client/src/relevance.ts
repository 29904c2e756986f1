// Decides whether a workspace has anything for the server to do.
import {
  Disposable,
  FileType,
  languages,
  Range,
  RelativePattern,
  workspace,
  type GlobPattern,
  type TextDocument,
  type Uri,
} from 'vscode';
import { GOAL_LANGUAGE, type Settings } from '../../server/src/protocol/protocol';
import { isGoalpostFile, LIKELY_FILES } from '../../server/src/protocol/recognition';

const MOST_FILES = 500;
const MOST_BYTES = 8 * 1024 * 1024;
const LIKELY = `{${LIKELY_FILES.join(',')},**/goals/goal-gv-*.json}`;

async function leadsToOurFile(uri: Uri): Promise<boolean> {
  try {
    const { type, size } = await workspace.fs.stat(uri);
    if (type & FileType.Directory) return await matchesOurFile(new RelativePattern(uri, LIKELY));
    return (
      uri.path.endsWith('.json') &&
      size <= MOST_BYTES &&
      isGoalpostFile(uri.path, new TextDecoder().decode(await workspace.fs.readFile(uri)))
    );
  } catch {
    // It went away again, or cannot be read: no evidence either way.
    return false;
  }
}

async function matchesOurFile(pattern: GlobPattern): Promise<boolean> {
  for (const uri of await workspace.findFiles(pattern, '**/node_modules/**', MOST_FILES)) {
    if (await leadsToOurFile(uri)) return true;
  }
  return false;
}

function isClaimed(document: TextDocument): boolean {
  const { goals = [], plans = [] } =
    workspace.getConfiguration('goalpost').get<Settings['files']>('files') ?? {};
  return [...goals, ...plans].some(
    (pattern) =>
      languages.match({ pattern: pattern.startsWith('/') ? pattern : `**/${pattern}` }, document) > 0,
  );
}

/** Calls `start` once, when one of our files turns up. Until then no server runs. */
export function whenRelevant(start: () => void): Disposable {
  let waiting = true;
  let queue = Promise.resolve();
  const found = (evidence: boolean): void => {
    if (!evidence || !waiting) return;
    waiting = false;
    listeners.dispose();
    start();
  };
  const later = (look: () => Promise<boolean>): void => {
    queue = queue.then(async () => found(waiting && (await look())));
  };
  const inspect = (document: TextDocument): void => {
    if (
      !['json', GOAL_LANGUAGE].includes(document.languageId) ||
      !['file', 'untitled'].includes(document.uri.scheme)
    ) {
      return;
    }
    found(
      isClaimed(document) || isGoalpostFile(document.uri.path, document.getText(new Range(0, 0, 5000, 0))),
    );
  };
  // A folder that arrives whole is reported without its files, so folders are watched too.
  const watcher = workspace.createFileSystemWatcher('**/*', false, true, true);
  const listeners = Disposable.from(
    watcher,
    watcher.onDidCreate(
      (uri) => /\/(?:node_modules|\.git)(?:\/|$)/.test(uri.path) || later(() => leadsToOurFile(uri)),
    ),
    workspace.onDidOpenTextDocument(inspect),
    workspace.onDidChangeTextDocument(({ document }) => inspect(document)),
    workspace.onDidChangeWorkspaceFolders(() => later(() => matchesOurFile(LIKELY))),
  );
  workspace.textDocuments.forEach(inspect);
  later(() => matchesOurFile(LIKELY));
  return listeners;
}

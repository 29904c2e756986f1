// Shows a long read of findings in the client.
import { basename, dirname } from 'node:path';
import type { WorkDoneProgressServerReporter } from 'vscode-languageserver/node';
import { millisecondsSinceStart } from '../../base/host/clock';
import type { FolderIndex } from '../../base/store/folder-index';
import { escapeForEditor } from '../../protocol/text';
import type { Session } from './session';

const WORTH_SHOWING = 1000;
const REPORT_MS = 100;

/** Shows a long read of findings, and lets the user cancel it. */
export function showIndexing({ connection, workspace }: Session): void {
  const shown = new Map<
    FolderIndex,
    { reporter: Promise<WorkDoneProgressServerReporter | undefined>; at: number }
  >();
  const begin = async (index: FolderIndex): Promise<WorkDoneProgressServerReporter> => {
    const reporter = await connection.window.createWorkDoneProgress();
    reporter.begin(
      `Reading findings in ${escapeForEditor(basename(dirname(index.folder)))}`,
      0,
      undefined,
      true,
    );
    reporter.token.onCancellationRequested(() => (index.paused = true));
    return reporter;
  };
  workspace.onIndexing = (index) => {
    const { read, left } = index.progress;
    const progress = shown.get(index);
    if (index.isLoaded || index.paused) {
      void progress?.reporter.then((reporter) => reporter?.done());
      shown.delete(index);
    } else if (!progress && left >= WORTH_SHOWING) {
      shown.set(index, { reporter: begin(index).catch(() => undefined), at: millisecondsSinceStart() });
    } else if (progress && millisecondsSinceStart() - progress.at > REPORT_MS) {
      progress.at = millisecondsSinceStart();
      void progress.reporter.then((reporter) =>
        reporter?.report(Math.floor((100 * read) / (read + left)), `${read} of ${read + left}`),
      );
    }
  };
}

// Tells the workspace which files of the code have unsaved edits, since no result says anything of those.
import { isAbsolute, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { canonicalPath } from '../../base/host/canonical-path';
import { isGoalFile } from '../../base/store/goal-files';
import { workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';

export class UnsavedCode {
  /** As our own client tells them. The server is sent the text of JSON and Markdown alone. */
  #told: readonly string[] = [];
  #last = '';

  constructor(private readonly workspace: Workspace) {}

  #isCode(path: string): boolean {
    const top = isAbsolute(path) ? workTreeOf(this.workspace, path) : undefined;
    if (top === undefined) return false;

    const name = relative(top, path).replaceAll(sep, '/');
    // A commit's message is typed into a file of git's own.
    return !name.startsWith('.git/') && !isGoalFile(this.workspace, top, name);
  }

  update(told = this.#told): void {
    const { workspace } = this;
    const { files } = workspace;
    this.#told = told;

    const known = [...files.open.keys()].filter((key) => files.unsaved(key));
    const edited = [...known, ...told.map(canonicalPath).filter((path) => !files.open.has(path))].sort();
    // Most keystrokes change nothing here.
    if (edited.join('\0') === this.#last) return;
    this.#last = edited.join('\0');

    const unsavedCode = edited.filter((path) => this.#isCode(path));
    if (!isDeepStrictEqual(unsavedCode, workspace.choices.unsavedCode)) workspace.choose({ unsavedCode });
  }
}

// What a person has last done to a goal through the editor. The guard takes that as theirs even while an agent works.
import { ignoreIoErrors } from '../base/host/errors';
import { numberOf, objectOf, prettyJson, stringOf, stringsOf } from '../base/json/values';
import { userFileFor } from '../base/store/user-folder';
import { GoalFolder } from './goal-folder';

export interface EditorChanges {
  /** The version that they minted, or confirmed. */
  version?: string | undefined;
  /** All the commands that have their consent. */
  commands?: string[] | undefined;
  finished?: boolean | undefined;
}

function editorChangesPathOf({ workspace, folder }: GoalFolder): string {
  return userFileFor(workspace, folder, 'by-editor.json');
}

/** Does nothing outside an editor. */
export function noteEditorChange(goalFolder: GoalFolder, changes: EditorChanges): void {
  const { workspace } = goalFolder;
  if (!workspace.live) return;

  const path = editorChangesPathOf(goalFolder);
  const at = workspace.host.machineTime();
  const noted = Object.fromEntries(
    Object.entries(changes).map(([key, value]) => [key, { value: value as unknown, at }]),
  );
  ignoreIoErrors(() =>
    workspace.host.save(path, prettyJson({ ...objectOf(workspace.readFromDisk(path)?.value), ...noted })),
  );
}

export function editorChangesOf(goalFolder: GoalFolder, since: number): EditorChanges {
  const noted = objectOf(goalFolder.workspace.readFromDisk(editorChangesPathOf(goalFolder))?.value);
  const valueOf = (key: keyof EditorChanges): unknown => {
    const { value, at } = objectOf(noted[key]);
    return (numberOf(at) ?? 0) >= since ? value : undefined;
  };
  const commands = valueOf('commands');
  return {
    version: stringOf(valueOf('version')),
    commands: commands === undefined ? undefined : stringsOf(commands),
    finished: valueOf('finished') === true,
  };
}

// A recognised file, as rules and an editor's features see it. Each subject adds what it knows of its own files.
import type { JsonDocument } from '../base/json/document';
import type { Kind } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';

export interface FileContext<K extends Kind = Kind> {
  kind: K;
  workspace: Workspace;
  /** The path, or the URI of a document that has none. */
  key: string;
  document: JsonDocument;
  /** The topic that the file is a part of. A goal under another name is a part of none. */
  topic?: { folder: string } | undefined;
  /** Why no edit may be offered for it. */
  frozen?: string | undefined;
  /** It has already happened, so not even a command can fix it. */
  isApplied?: boolean;
  /** Set for a document in an editor; `sharedWithJson` where that editor's JSON service reports its syntax. */
  editor?: { sharedWithJson: boolean } | undefined;
}

// Turns a document's URI into the server's key for it, and back.
import { Uri, workspace } from 'vscode';

/** How the server knows a document: by its path, or by its URI if it has none. */
export function documentKeyOf(uri: Uri): string {
  // The editor writes a drive's letter in lower case, and the server in upper.
  if (uri.scheme === 'file') return uri.fsPath.replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase());

  // A remote window adds its own address to an untitled buffer that it restores.
  return uri.with({ authority: '' }).toString();
}

export function uriOf(key: string): Uri {
  if (!key.startsWith('untitled:')) return Uri.file(key);

  return workspace.textDocuments.find(({ uri }) => documentKeyOf(uri) === key)?.uri ?? Uri.parse(key);
}

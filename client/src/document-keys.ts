// Turns a document's URI into the server's key for it, and back.
import { Uri } from 'vscode';

/** How the server knows a document: by its path, or by its URI if it has none. */
export function keyOf(uri: Uri): string {
  // The editor writes a drive's letter in lower case, and the server in upper.
  return uri.scheme === 'file'
    ? uri.fsPath.replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase())
    : uri.toString();
}

export function uriOf(key: string): Uri {
  return key.startsWith('untitled:') ? Uri.parse(key) : Uri.file(key);
}

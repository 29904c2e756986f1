// The HTML shell of every page.
import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';

/** A page that can load nothing but the extension's own style sheet and script. */
export function pageFor(
  webview: Webview,
  extension: Uri,
  { style, script, body }: { style: string; script: string; body: string },
): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(extension, path)).toString();
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}';">
<link rel="stylesheet" href="${address(style)}"></head>
<body>${body}<script nonce="${nonce}" src="${address(script)}"></script></body></html>`;
}

export function resourceRoots(extension: Uri): Uri[] {
  return ['media', 'dist'].map((folder) => Uri.joinPath(extension, folder));
}

const fs = require('node:fs');
const { dirname, join } = require('node:path');
const { setTimeout } = require('node:timers/promises');
const vscode = require('vscode');

const path = (name) => join(vscode.workspace.workspaceFolders[0].uri.fsPath, name);
const uri = (name) => vscode.Uri.file(path(name));

module.exports = {
  path,
  uri,
  documents: () => import('../support/documents.mjs'),
  extension: () => vscode.extensions.getExtension('goalpost.goalpost').activate(),
  run: (command, args) => vscode.commands.executeCommand(`goalpost.${command}`, args),
  read: (name) => JSON.parse(fs.readFileSync(path(name), 'utf8')),
  open: (name) => vscode.window.showTextDocument(uri(name), { viewColumn: 1, preview: false }),
  codes: (of) =>
    vscode.languages
      .getDiagnostics(typeof of === 'string' ? uri(of) : of)
      .map(({ code, source }) => code?.value ?? source),
  lenses: async (name) =>
    (await vscode.commands.executeCommand('vscode.executeCodeLensProvider', uri(name)))
      .map(({ command }) => command.title)
      .join(' | '),

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(
        path(name),
        typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`,
      );
    }
  },

  async type({ document }, from, to) {
    const start = document.getText().indexOf(from);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(
      document.uri,
      new vscode.Range(document.positionAt(start), document.positionAt(start + from.length)),
      to,
    );
    if (start < 0 || !(await vscode.workspace.applyEdit(edit)))
      throw new Error(`Could not type over ${from}`);
  },

  /** Tries an assertion until it holds. */
  async eventually(assertion) {
    for (const deadline = Date.now() + 40_000; ; await setTimeout(100)) {
      try {
        return await assertion();
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  },
};

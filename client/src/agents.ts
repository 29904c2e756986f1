// Connects agents to Goalpost: the editor's own through MCP, and Claude Code through the plugin.
import * as vscode from 'vscode';
import type { Command } from './commands/command';
import { announceResult } from './reports';
import type { Server } from './server';

/** VS Code has had these since 1.101, and the types are those of 1.91. */
interface McpApi {
  lm?: { registerMcpServerDefinitionProvider?: (id: string, provider: object) => vscode.Disposable };
  McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
  ) => object;
}

/** Offers the editor's own agents one server for each trusted folder, once Goalpost has a reason to run. */
export function offerMcpServer(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const { lm, McpStdioServerDefinition: Definition } = vscode as McpApi;
  if (!lm?.registerMcpServerDefinitionProvider || !Definition) return vscode.Disposable.from();
  const changed = new vscode.EventEmitter<void>();
  const folders = (): readonly vscode.WorkspaceFolder[] =>
    vscode.workspace.isTrusted && server.started ? (vscode.workspace.workspaceFolders ?? []) : [];
  let offered = '';
  return vscode.Disposable.from(
    changed,
    server.onDidChange(() => {
      const now = folders()
        .map(({ uri }) => uri.path)
        .join();
      if (now !== offered) changed.fire();
      offered = now;
    }),
    lm.registerMcpServerDefinitionProvider('goalpost', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () =>
        folders().map(({ name, uri }) =>
          Object.assign(
            new Definition(
              `Goalpost (${name})`,
              process.execPath,
              [context.asAbsolutePath('dist/cli.js'), 'mcp'],
              { ELECTRON_RUN_AS_NODE: '1' },
            ),
            { cwd: uri },
          ),
        ),
    }),
  );
}

export const installPlugin: Command = async ({ server }) =>
  announceResult(await server.run('plugin', { install: true }));

// Connects agents to Goalpost: the editor's own through MCP, and Claude Code through the plugin.
import * as vscode from 'vscode';
import type { ArgumentsOf } from '../../server/src/engine/operations/all';
import type { Command } from './commands/command';
import { pickOne } from './commands/prompts';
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

function registerMcpServer(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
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

/** Offers the editor's own agents one server for each trusted folder, once Goalpost has a reason to run. */
export function offerMcpServer(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  try {
    return registerMcpServer(context, server);
  } catch {
    // VS Code 1.100 has the API as a proposal, and throws when it is used.
    return vscode.Disposable.from();
  }
}

export const guardAgents: Command = async ({ server, tasks }, given) => {
  const pick = async (): Promise<ArgumentsOf<'agents'>> => {
    const { agents } = (await server.run('agents', {})).result;
    const choices = agents.flatMap(({ name, title, installed, found, note }) => [
      {
        label: `${installed ? 'Install again' : 'Guard'}: ${title}`,
        description: found ? '' : 'not found',
        detail: installed ? note : undefined,
        value: { install: name },
      },
      ...(installed ? [{ label: `Stop guarding: ${title}`, value: { remove: name } }] : []),
    ]);
    return pickOne<ArgumentsOf<'agents'>>('Guard Agents', choices);
  };
  const { install, remove } = (given.install ?? given.remove) ? given : await pick();
  const done = await server.run('agents', { install, remove });
  tasks.forgetAgents();
  return announceResult(done);
};

// The commands that serve another program. `lsp` and `hook` have entries of their own, which give their actions.
import type { Command } from 'commander';
import { subcommand } from './options';

export function addLspCommand(root: Command): Command {
  return subcommand(root, 'run the language server on standard input and output', {
    name: 'lsp',
    example: '',
  })
    .option('--stdio', 'accepted because editors pass it')
    .option('--clientProcessId <pid>', 'exit when this process does');
}

export function addMcpCommand(root: Command): Command {
  return subcommand(root, 'run the MCP server for this folder on standard input and output', {
    name: 'mcp',
    example: '',
  });
}

export function addHookCommand(root: Command): Command {
  return subcommand(root, "answer one of an agent's hook events from standard input; it always exits 0", {
    name: 'hook',
    example: '--agent codex < event.json',
  }).option('--agent <name>', "whose format; Claude Code's by default");
}

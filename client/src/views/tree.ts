// What the two tree views have in common.
import {
  Disposable,
  EventEmitter,
  Range,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  type TreeView,
} from 'vscode';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor, escapeForTerminal } from '../../../server/src/protocol/text';
import type { CommandArguments } from '../commands/given';
import type { Server } from '../server';

export interface TreeNode {
  /** Keeps a node expanded across refreshes. */
  id: string;
  label: string;
  description?: string;
  tooltip?: string;
  icon?: string;
  /** Matched by the menus in package.json. */
  context?: string;
  /** What a command on this node is given. */
  given?: CommandArguments;
  /** The file that a click opens, or else the command that it runs. */
  opens?: string | null;
  line?: number;
  runs?: string;
  expanded?: boolean;
  children?: () => TreeNode[] | Promise<TreeNode[]>;
}

function collapsibleStateOf(node: TreeNode): TreeItemCollapsibleState {
  if (!node.children) return TreeItemCollapsibleState.None;
  return node.expanded ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
}

function itemOf(node: TreeNode): TreeItem {
  const item = new TreeItem(escapeForEditor(node.label), collapsibleStateOf(node));
  item.id = node.id;
  item.description = escapeForEditor(node.description ?? '');
  item.tooltip = node.tooltip?.split('\n').map(escapeForTerminal).join('\n');
  item.iconPath = node.icon === undefined ? undefined : new ThemeIcon(node.icon);
  item.contextValue = node.context;
  if (node.opens) {
    item.command = {
      title: 'Open',
      command: 'vscode.open',
      arguments: [
        Uri.file(node.opens),
        node.line === undefined ? {} : { selection: new Range(node.line, 0, node.line, 0) },
      ],
    };
  } else if (node.runs) {
    item.command = {
      title: 'Open',
      command: `goalpost.${node.runs}`,
      arguments: [{ ...node.given, ask: true }],
    };
  }
  return item;
}

/** A view whose top level is fetched again whenever the server reports a change. It never starts one. */
export abstract class ServerTree implements Disposable {
  roots: TreeNode[] = [];
  readonly view: TreeView<TreeNode>;
  readonly #changed = new EventEmitter<void>();
  readonly #listener: Disposable;

  constructor(
    id: string,
    protected readonly server: Server,
  ) {
    const treeDataProvider = {
      onDidChangeTreeData: this.#changed.event,
      getTreeItem: itemOf,
      getChildren: (node?: TreeNode) => this.#childrenOf(node),
    };
    this.view = window.createTreeView(id, { treeDataProvider, showCollapseAll: true });
    this.#listener = server.onDidChange(
      coalesceRuns(async () => {
        this.roots = await this.fetch();
        this.#changed.fire();
      }),
    );
  }

  protected abstract fetch(): Promise<TreeNode[]>;

  async #childrenOf(node: TreeNode | undefined): Promise<TreeNode[]> {
    try {
      return node ? ((await node.children?.()) ?? []) : this.roots;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [{ id: `${node?.id} refused`, label: error.message, tooltip: error.message, icon: 'warning' }];
    }
  }

  dispose(): void {
    Disposable.from(this.#listener, this.view, this.#changed).dispose();
  }
}

// The active task of the repository that has focus, and its verdict, in the status bar.
import { commands, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import { STATUS_GLYPHS } from '../../../server/src/protocol/proof';
import { HEADLINE_STATUSES } from '../../../server/src/protocol/task-review';
import { escapeForEditor, escapeForTerminal, shorten } from '../../../server/src/protocol/text';
import { activeFile } from '../commands/targets';
import { PanelSet } from '../panel-set';
import { Server } from '../server';

export function showActiveTask(server: Server): Disposable {
  const item = window.createStatusBarItem('goalpost.task', StatusBarAlignment.Left, 1);
  item.name = 'Goalpost Task';

  const refresh = coalesceRuns(async () => {
    const asking = server.started ? server.run('activeTasks', { near: activeFile() }) : undefined;
    const { tasks = [], nearby = [] } = (await asking?.catch(() => undefined))?.result ?? {};
    await commands.executeCommand('setContext', 'goalpost.hasActiveTask', tasks.length > 0);
    const task = nearby.find(({ headline }) => headline === 'NEEDS YOU') ?? nearby[0];
    if (!task) return item.hide();

    const { topic, statement, headline, progress } = task;
    item.text = escapeForEditor(
      `${STATUS_GLYPHS[HEADLINE_STATUSES[headline]]} ${headline.toLowerCase()}: ${shorten(statement, 40)}${progress ? ` (${progress})` : ''}`,
    );
    item.tooltip = escapeForTerminal(`Open the task: ${statement}`);
    item.command = { title: 'Show Task', command: 'goalpost.showTask', arguments: [{ topic }] };
    item.backgroundColor =
      headline === 'NEEDS YOU' ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.show();
  });
  return Disposable.from(
    item,
    server.onDidChange(refresh),
    window.onDidChangeActiveTextEditor(refresh),
    PanelSet.onDidChangeFocus(refresh),
  );
}

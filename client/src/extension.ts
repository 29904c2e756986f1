// The extension's entry. It wires the views and commands to a server that starts only when it is needed.
import type { ExtensionContext } from 'vscode';
import { offerMcpServer } from './agents';
import { registerCommands } from './commands/all';
import { providePinnedTexts } from './commands/changed-tests';
import { GraphPanels } from './graph/panels';
import { BranchPanels, ReceiptPanels, TaskPanels } from './proof/panels';
import { whenRelevant } from './relevance';
import { Reports } from './reports';
import { Server } from './server';
import { TopicPanels } from './topic/panels';
import { showActiveFile } from './views/active-file';
import { showActiveTask } from './views/active-task';
import { CheckTests } from './views/check-tests';
import { GoalsView } from './views/goals';
import { PlansView } from './views/plans';
import { provideTestLenses } from './views/test-lenses';

let server: Server | undefined;

export function activate(context: ExtensionContext): { server: Server; goals: GoalsView; plans: PlansView } {
  const running = new Server(context);
  server = running;
  const services = {
    server: running,
    reports: new Reports(),
    tasks: new TaskPanels(running, context.extensionUri),
    branches: new BranchPanels(running, context.extensionUri),
    receipts: new ReceiptPanels(running, context.extensionUri),
    checkTests: new CheckTests(running),
    graphs: new GraphPanels(running, context.extensionUri),
    pages: new TopicPanels(running, context.extensionUri),
  };
  const views = { goals: new GoalsView(running), plans: new PlansView(running) };
  context.subscriptions.push(
    services.reports,
    services.checkTests,
    services.graphs,
    services.pages,
    services.tasks,
    services.branches,
    services.receipts,
    showActiveTask(running),
    provideTestLenses(running),
    providePinnedTexts(running),
    views.goals,
    views.plans,
    showActiveFile(running),
    offerMcpServer(context, running),
    ...registerCommands(services),
    whenRelevant(() => void running.client()),
  );
  // For the extension-host tests, which have no other way to read a tree view.
  return { server: running, ...views };
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}

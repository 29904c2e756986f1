// Commands that write a plan, or draw one: a new draft, a goal's delta, the stored form and the graph.
import { basename, dirname, join, relative, sep } from 'node:path';
import { env, Uri, ViewColumn, window, workspace } from 'vscode';
import { GRAPH_FORMATS } from '../../../server/src/protocol/graph/graph';
import { PLAN_ID } from '../../../server/src/protocol/names';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor } from '../../../server/src/protocol/text';
import { documentKeyOf, uriOf } from '../document-keys';
import type { Server } from '../server';
import type { Command } from './command';
import { askSavePath, askText, pickOne } from './prompts';
import { activeFile, planOf, topicOf } from './targets';

/** Where to suggest a new plan: beside the policy nearest to a place, since that gives a draft its context. */
export async function besidePolicy(
  server: Server,
  name: string,
  near = activeFile() ?? '',
): Promise<Uri | undefined> {
  const steps = (policy: string): number => relative(near, policy).split(sep).length;
  const [policy] = (await server.run('governors', {})).result.policies.toSorted(
    (a, b) => steps(a) - steps(b),
  );
  const root = workspace.workspaceFolders?.[0]?.uri;
  return policy === undefined ? root && Uri.joinPath(root, name) : Uri.file(join(dirname(policy), name));
}

/** Only a file that ends in .json is checked as it is typed. */
async function askPlanPath(server: Server, title: string, name: string): Promise<string> {
  const path = await askSavePath(title, await besidePolicy(server, name));
  return /\.json$/i.test(path) ? path : `${path.replace(/\.plan$/i, '')}.plan.json`;
}

async function open(file: string, warnings: string[]): Promise<void> {
  await window.showTextDocument(Uri.file(file), { viewColumn: ViewColumn.One });
  for (const warning of warnings.slice(0, 2)) void window.showWarningMessage(escapeForEditor(warning));
}

/** One at a time, until an empty answer. */
async function askSteps(): Promise<string[]> {
  const steps: string[] = [];
  for (;;) {
    const isFirst = steps.length === 0;
    const prompt = isFirst
      ? 'What is the first step?'
      : 'What is the next step? Leave it empty if that was the last.';
    const step = await askText(
      `New Plan: step ${steps.length + 1}`,
      prompt,
      isFirst ? {} : { validateInput: () => undefined },
    );
    if (step.trim() === '') return steps;
    steps.push(step);
  }
}

export const newPlan: Command = async ({ server }, given) => {
  const isAsked = given.file === undefined;
  const statement = isAsked
    ? await askText('New Plan', 'What should be true when the work is done?')
    : given.statement;
  const steps = isAsked ? await askSteps() : given.steps;
  const file = given.file ?? (await askPlanPath(server, 'New Plan', 'draft.plan.json'));
  const { result, warnings } = await server.run('newPlan', { file, steps, statement });
  await open(file, warnings);
  return result;
};

export const planUpdate: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const { result: delta } = await server.run('update', { topic }, { dryRun: true });
  if (delta.stale.length + delta.gap_dimensions.length + delta.open_checks.length === 0) {
    void window.showInformationMessage('Nothing to research or re-verify, so no plan was written.');
    return delta;
  }
  const plan = given.to ?? (await askPlanPath(server, 'Plan Update', `update-${delta.version}.plan.json`));
  const { result, warnings } = await server.run('update', { topic, plan });
  await open(plan, warnings);
  return result;
};

export const materialize: Command = async ({ server }, given) => {
  const file = await planOf(server, given);
  const { result, summary } = await server
    .run('materialize', { file, planId: given.planId })
    .catch(async (error: unknown) => {
      if (!(error instanceof Refusal) || error.reason !== 'usage') throw error;
      const validateInput = (text: string): string | undefined =>
        PLAN_ID.test(text) ? undefined : 'Write it like plan-0001-0a1b2c3d.';
      return server.run('materialize', {
        file,
        planId: await askText(
          `Materialize ${basename(file)}`,
          "The plan's id, which is the name of its folder and counts in the digest",
          { validateInput },
        ),
      });
    });
  const document = await workspace.openTextDocument({ language: 'json', content: result.text });
  await server.governors.set({
    file: documentKeyOf(document.uri),
    governor:
      basename(file) === 'proposal.json' && file.includes('.harnery')
        ? dirname(file)
        : server.governors.of(file),
  });
  await window.showTextDocument(document, ViewColumn.Beside);
  void window
    .showInformationMessage(escapeForEditor(summary), 'Copy the Digest')
    .then((answer) => void (answer && env.clipboard.writeText(result.digest)));
  return result;
};

const EXTENSIONS = { mermaid: 'mmd', dot: 'dot', svg: 'svg' };

export const showGraph: Command = async ({ server, graphs }, given) =>
  graphs.show(await planOf(server, given));

export const exportGraph: Command = async ({ server, graphs }, given) => {
  const file = await planOf(server, given);
  const format =
    given.format ??
    (await pickOne(
      'Export as',
      GRAPH_FORMATS.map((value) => ({ label: value, value })),
    ));
  const allArrows = graphs.showsAllArrows(file);
  // Laying out an SVG is slow, and the server must go on answering.
  const { graph, drawing = await graphs.layouts.svg(graph, allArrows) } = (
    await server.run('planGraph', { file, allArrows, format: format === 'svg' ? undefined : format })
  ).result;
  const isLoose = uriOf(file).scheme !== 'file' || file.includes('.harnery');
  const beside = isLoose
    ? await besidePolicy(server, `plan.${EXTENSIONS[format]}`)
    : Uri.file(`${file.replace(/\.json$/, '')}.${EXTENSIONS[format]}`);
  const path = given.to ?? (await askSavePath('Export Graph', beside));
  await workspace.fs.writeFile(Uri.file(path), new TextEncoder().encode(drawing));
  return { path };
};

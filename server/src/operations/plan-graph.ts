import { graphOf } from '../plan/graph';
import { toDot, toMermaid } from '../plan/graph-text';
import { problemsOf } from '../rules/diagnose';
import type { Graph, GraphFormat } from '../shared/graph';
import type { ArgumentsOf } from '../shared/operations';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';
import { requirePlan } from './require-plan';

async function drawn(graph: Graph, format: GraphFormat): Promise<string> {
  if (format === 'svg') return (await import('../shared/graph-svg')).toSvg(graph);
  return format === 'dot' ? toDot(graph) : toMermaid(graph);
}

export async function planGraph(
  workspace: Workspace,
  { file, format }: ArgumentsOf<'planGraph'>,
): Promise<Outcome<'planGraph'>> {
  // Only a live view has any use for the graph of half-typed text.
  const subject = requirePlan(workspace, file, format === undefined && workspace.files.open.has(file));
  const graph = graphOf(subject.analysis, problemsOf(subject, 'error').length);
  const drawing = format && (await drawn(graph, format));
  return {
    result: { graph, ...(drawing && { drawing }) },
    report: drawing?.trimEnd().split('\n') ?? [],
    warnings: graph.sound ? [] : [graph.summary],
  };
}

import { problemsOf } from '../../core/diagnose';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import { aChoice, aFlag, optional } from '../../core/parameters';
import { type Graph, GRAPH_FORMATS, type GraphFormat } from '../../protocol/graph/graph';
import { toDot, toMermaid } from '../../protocol/graph/text';
import { appliedWork } from '../file';
import { graphOf } from '../graph';
import { MOST_ITEMS } from '../plan';
import { requirePlan } from '../require';
import { planRunner } from '../running';

async function drawGraph(graph: Graph, format: GraphFormat, all: boolean | undefined): Promise<string> {
  if (format === 'svg') return (await import('../../protocol/graph/svg')).toSvg(graph, all);
  return format === 'dot' ? toDot(graph, all) : toMermaid(graph, all);
}

export const planGraph = fileOperation({
  summary: 'print the graph, broken or not',
  command: {
    name: 'plan graph',
    example: 'draft.plan.json --format svg > plan.svg',
    formats: GRAPH_FORMATS,
    judgesPlans: true,
  },
  scope: 'reads files',
  parameters: {
    file: FILE,
    format: optional(aChoice(GRAPH_FORMATS, 'also return it drawn')),
    allArrows: aFlag('in a dense SVG, draw the arrows that others imply too', '--all-arrows'),
  },
  async prepare(
    workspace,
    { file, format, allArrows },
  ): Promise<Outcome<{ graph: Graph; drawing?: string }>> {
    // Only a live view has any use for the graph of half-typed text.
    const context = requirePlan(workspace, file, format === undefined && workspace.files.open.has(file));
    const graph = graphOf(
      context.analysis,
      problemsOf(context, 'error'),
      new Map(
        context.analysis.plan.items
          .slice(0, MOST_ITEMS)
          .map((item) => [item.key, appliedWork(context, item)]),
      ),
      await planRunner().progressOf(context),
    );
    return {
      result: { graph, ...(format && { drawing: await drawGraph(graph, format, allArrows) }) },
      warnings: graph.sound ? [] : [graph.summary],
      print: Object.fromEntries(GRAPH_FORMATS.map((each) => [each, () => drawGraph(graph, each, allArrows)])),
    };
  },
});

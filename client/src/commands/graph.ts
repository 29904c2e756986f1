// Show Graph and Export Graph.
import { Uri, workspace } from 'vscode';
import { GRAPH_FORMATS } from '../../../server/src/protocol/graph/graph';
import { uriOf } from '../document-keys';
import type { Command } from './command';
import { besidePolicy } from './plans';
import { askSavePath, pickOne } from './prompts';
import { planOf } from './targets';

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

// Drawing a plan of 25 items.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { item, json, plan } from '../../test/support/documents.mjs';
import { CLI } from '../corpus.mjs';
import { node } from '../operations.mjs';
import { printLimit } from '../table.mjs';
import { inTurns, median, timed } from '../timing.mjs';

function itemAt(at) {
  const prerequisites = new Set([at - 1, at >> 1, at - 5].filter((earlier) => earlier >= 0 && earlier < at));
  const keys = [...prerequisites].map((earlier) => `k${earlier}`);
  return item(`k${at}`, keys);
}

export async function measure(folder) {
  const file = join(folder, 'p.json');
  writeFileSync(file, json(plan(Array.from({ length: 25 }, (_, at) => itemAt(at)))));

  const drawing = (format) => () => timed(() => node([CLI, 'plan', 'graph', file, '--format', format]));
  const [asSvg, asText] = await inTurns(7, drawing('svg'), drawing('dot'));
  printLimit('Loading Graphviz and laying out 25 items', median(asSvg) - median(asText), 'ms', 300);
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../server/src/protocol/graph/layout';
import { sizeOf } from '../../server/src/protocol/graph/svg';
import { run } from '../../server/src/engine/run';
import { item, plan } from '../support/documents.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

function* along(points) {
  for (let at = 0; at + 3 < points.length - 1; at += 3)
    for (let t = 0; t <= 1; t += 0.05) {
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      yield [0, 1].map((axis) => weights.reduce((sum, weight, n) => sum + weight * points[at + n][axis], 0));
    }
}

const inside = ([x, y], box) =>
  x > box.x + 2 && x < box.x + box.width - 2 && y > box.y + 2 && y < box.y + box.height - 2;

test('every arrow is drawn, and none passes through a box that is not its own', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.uniqueArray(fc.nat(24), { maxLength: 4 }), { minLength: 2, maxLength: 25, size: 'max' }),
      async (needs) => {
        const work = needs.map((some, at) =>
          item(`k${at}`, at === 0 ? [] : [...new Set(some.map((n) => `k${n % at}`))]),
        );
        const file = new Folder({ 'p.json': plan(work) }).path('p.json');
        const { graph } = (await run(newWorkspace(), 'planGraph', { file })).result;
        const { boxes, routes } = await layOut(graph, graph.edges, graph.nodes.map(sizeOf));
        expect(routes).toHaveLength(graph.edges.length);
        const crossings = routes.flatMap(({ edge, points }) =>
          [...along(points)].filter((point) =>
            boxes.some((box, at) => at !== edge.from && at !== edge.to && inside(point, box)),
          ),
        );
        expect(crossings).toEqual([]);
      },
    ),
    { numRuns: 25 },
  ));

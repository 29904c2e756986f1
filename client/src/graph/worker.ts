// The thread on which Graphviz runs.
import { parentPort } from 'node:worker_threads';
import { draw, toSvg } from '../../../server/src/protocol/graph/svg';
import type { LayoutRequest } from './messages';

parentPort?.on(
  'message',
  ({ graph, all, asFile }: LayoutRequest) =>
    void (asFile ? toSvg : draw)(graph, all).then((drawn) => parentPort?.postMessage(drawn)),
);

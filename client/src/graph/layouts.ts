// The extension's side of the layout worker.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Disposable } from 'vscode';
import type { Graph } from '../../../server/src/protocol/graph/graph';
import type { Drawing } from '../../../server/src/protocol/graph/style';
import { Refusal } from '../../../server/src/protocol/refusal';
import { messageOf } from '../../../server/src/protocol/text';
import type { LayoutRequest } from './messages';

const MOST_SECONDS = 20;

/** Lays graphs out on a thread of their own, one at a time, so that neither the page nor the editor waits. */
export class Layouts implements Disposable {
  #worker: Worker | undefined;
  readonly #enqueue = pLimit(1);

  constructor(private readonly script: string) {}

  async #run(request: LayoutRequest): Promise<unknown> {
    this.#worker ??= new Worker(this.script);
    const worker = this.#worker;
    worker.postMessage(request);
    try {
      return (
        (await once(worker, 'message', { signal: AbortSignal.timeout(MOST_SECONDS * 1000) })) as unknown[]
      )[0];
    } catch (error) {
      this.dispose();
      throw new Refusal(
        `The graph was not laid out: ${(error as Error).name === 'AbortError' ? `it is too tangled to do in ${MOST_SECONDS} seconds` : messageOf(error)}.`,
      );
    }
  }

  #queued<T>(request: LayoutRequest): Promise<T> {
    return this.#enqueue(() => this.#run(request)) as Promise<T>;
  }

  drawing(graph: Graph, all: boolean | undefined): Promise<Drawing> {
    return this.#queued({ graph, all, asFile: false });
  }

  svg(graph: Graph, all: boolean | undefined): Promise<string> {
    return this.#queued({ graph, all, asFile: true });
  }

  dispose(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}

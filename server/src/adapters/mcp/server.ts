// The MCP server: each operation that declares a tool becomes one.
import type { CallToolResult } from '@modelcontextprotocol/server';
import { version } from '../../../../package.json';
import { NODE_HOST } from '../../base/host/host';
import { objectOf, stringOf, stringsOf, type JsonObject } from '../../base/json/values';
import { Workspace } from '../../base/store/workspace';
import { runsCommands } from '../../core/operation';
import { validateArguments, type Parameter } from '../../core/parameters';
import { DEFINITIONS, type OperationName } from '../../engine/operations/all';
import { run } from '../../engine/run';
import { requireTopic } from '../../goal/nearby';
import type { Operation } from '../../goal/operation';
import { runningAgent } from '../../guard/agents/all';
import type { RunControls } from '../../protocol/operations';
import { Refusal } from '../../protocol/refusal';
import { escapeForTerminal, shorten } from '../../protocol/text';
import { capResult } from './capped';
import { confineHost, requireInside } from './confinement';

const EVERY_MS = 2000;

export type SendProgress = (progress: number, message: string) => void;

/** `use` is given the function that says what is being done now. */
async function withHeartbeat<T>(
  send: SendProgress,
  use: (onProgress: (label: string) => void) => Promise<T>,
): Promise<T> {
  let beats = 0;
  let doing = 'Working';
  const timer = setInterval(() => send(++beats, doing), EVERY_MS);
  try {
    return await use((label) => (doing = label));
  } finally {
    clearInterval(timer);
  }
}

function schemaFor({ parameters, tool }: Operation): JsonObject {
  const taken = Object.entries(parameters).filter(([name]) => tool?.takes.includes(name));
  const property = ({ type, help, choices }: Parameter): JsonObject => ({
    type,
    description: help,
    ...(type === 'array' && { items: { type: 'string' } }),
    ...(choices && { enum: choices }),
  });
  return {
    type: 'object',
    properties: Object.fromEntries(taken.map(([name, parameter]) => [name, property(parameter)])),
    required: taken
      .filter(([, { optional: mayBeAbsent, mandatory }]) => !mayBeAbsent || mandatory)
      .map(([name]) => name),
    additionalProperties: false,
  };
}

async function call(
  workspace: Workspace,
  name: OperationName,
  { parameters, tool }: Operation,
  given: JsonObject,
  controls: RunControls,
): Promise<CallToolResult> {
  const { host, cwd } = workspace;
  // Whoever asks through MCP is an agent.
  workspace.agent = runningAgent(host) ?? 'unnamed';
  try {
    const args = validateArguments(
      parameters,
      {
        ...Object.fromEntries(Object.entries(given).filter(([key]) => tool?.takes.includes(key))),
        ...tool?.fixed,
      },
      cwd,
    );
    for (const [key, { names }] of Object.entries(parameters)) {
      if (names === 'topic') args[key] = await requireTopic(workspace, stringOf(args[key]));
      if (names && names !== 'finding') {
        for (const path of stringsOf([args[key]].flat())) requireInside(host, cwd, path);
      }
    }
    const { result, warnings } = await run(workspace, name, args, controls);
    const structuredContent = capResult({ ...objectOf(result), ...(warnings.length > 0 && { warnings }) });
    return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      content: [{ type: 'text', text: shorten(escapeForTerminal(error.message), 2000) }],
      isError: true,
    };
  }
}

export async function serveTools(clock: () => number, root: string): Promise<void> {
  const { fromJsonSchema, McpServer } = await import('@modelcontextprotocol/server');
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');

  // A client that has gone can cancel nothing, so its commands end with its input.
  const closed = new AbortController();
  process.stdin.once('close', () => closed.abort());

  serveStdio(() => {
    const server = new McpServer({ name: 'goalpost', version });
    for (const [name, operation] of DEFINITIONS) {
      if (!operation.tool) continue;
      // Deciding checks writes nothing itself, but an allowed command may do anything.
      const mayDoAnything = runsCommands(operation);
      const annotations = {
        readOnlyHint: operation.scope.startsWith('reads') && !mayDoAnything,
        destructiveHint: mayDoAnything,
        openWorldHint: mayDoAnything,
      };
      server.registerTool(
        operation.tool.name,
        {
          description: operation.tool.description ?? operation.summary,
          inputSchema: fromJsonSchema<JsonObject>(schemaFor(operation)),
          annotations,
        },
        (given, { mcpReq: request }) => {
          // Nothing watches the disk here, so each call reads it afresh.
          const workspace = new Workspace({ host: confineHost(NODE_HOST, root), clock, cwd: root });
          const signal = AbortSignal.any([request.signal, closed.signal]);
          const progressToken = request._meta?.progressToken;
          const send: SendProgress = (progress, message) => {
            if (progressToken === undefined) return;
            const params = { progressToken, progress, message };
            request.notify({ method: 'notifications/progress', params }).catch(() => undefined);
          };
          return withHeartbeat(send, (onProgress) =>
            call(workspace, name, operation, given, { signal, onProgress }),
          );
        },
      );
    }
    return server;
  });
}

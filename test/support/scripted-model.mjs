// A model on loopback that makes the tool calls of a script, and says "Done." at each `STOP` and after the last.
// It speaks the API of each of the four clients.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const STOP = {};
/** The model gives no answer, and `onSilence` is called. */
export const SILENCE = {};
/** A request whose prompt has this is a subagent's, and is answered from its own script. */
export const BRIEF = 'Subagent brief';

function anthropicEvents({ name, input }, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [],
    usage,
  };
  const block = name ? { type: 'tool_use', id: `toolu_${id}`, name, input: {} } : { type: 'text', text: '' };
  const delta = name
    ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
    : { type: 'text_delta', text: 'Done.' };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function responsesEvents({ name, namespace, input }, id) {
  const item = name
    ? { type: 'function_call', call_id: `call_${id}`, name, namespace, arguments: JSON.stringify(input) }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `response_${id}` } },
  ];
}

function chatEvents({ name, input }, id) {
  const call = {
    index: 0,
    id: `call_${id}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  };
  const delta = { role: 'assistant', ...(name ? { tool_calls: [call] } : { content: 'Done.' }) };
  const choices = [{ index: 0, delta, finish_reason: name ? 'tool_calls' : 'stop' }];
  return [
    { id: `chat_${id}`, object: 'chat.completion.chunk', created: 0, model: 'scripted', choices },
    '[DONE]',
  ];
}

function geminiEvents({ name, input }) {
  const part = name ? { functionCall: { name, args: input } } : { text: 'Done.' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const APIS = [
  { path: /^\/v1\/messages(\?|$)/, conversation: 'messages', eventsFor: anthropicEvents },
  { path: /^\/v1\/responses$/, conversation: 'input', eventsFor: responsesEvents },
  { path: /^\/v1\/chat\/completions$/, conversation: 'messages', eventsFor: chatEvents },
  { path: /:streamGenerateContent/, conversation: 'contents', eventsFor: geminiEvents },
];

function asServerSentEvent(event) {
  const data = typeof event === 'string' ? event : JSON.stringify(event);
  return `${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`;
}

/** A parent has the brief only in its own call of a tool. */
function isOfSubagent(conversation) {
  const first = conversation.findIndex((message) => JSON.stringify(message).includes(BRIEF));
  return conversation[first]?.role === 'user';
}

/** `turns` holds the conversation as the model saw it each time that it was asked. */
export async function scriptedModel(script, { subagent = [], onSilence } = {}) {
  const turns = [];
  const subagentTurns = [];
  const server = createServer(async (request, response) => {
    const api = APIS.find(({ path }) => path.test(request.url));
    if (!api || request.method !== 'POST') return response.writeHead(404).end();

    const body = JSON.parse(await text(request));
    const conversation = body[api.conversation];
    const [steps, asked] = isOfSubagent(conversation) ? [subagent, subagentTurns] : [script, turns];
    // A request with no tools is the client's own housekeeping.
    const next = body.tools?.length > 0 ? steps[asked.push(JSON.stringify(conversation)) - 1] : STOP;
    const step = typeof next === 'function' ? next(asked.at(-1)) : next;
    if (step === SILENCE) return onSilence();
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      api
        .eventsFor(step ?? STOP, turns.length + 100 * subagentTurns.length)
        .map(asServerSentEvent)
        .join(''),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { turns, subagentTurns, url: `http://127.0.0.1:${server.address().port}` };
}

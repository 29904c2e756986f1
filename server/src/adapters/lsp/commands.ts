// The commands for editors other than VS Code, with standard protocol messages alone.
import { ErrorCodes, MessageType, ResponseError } from 'vscode-languageserver/node';
import { objectOf, type JsonObject } from '../../base/json/values';
import { DEFINITIONS, type OperationName } from '../../engine/operations/all';
import type { Operation } from '../../goal/operation';
import { converse } from './questions';
import { documentKeyOf, type Session } from './session';

const BY_COMMAND = new Map<string, { name: OperationName; operation: Operation }>(
  [...DEFINITIONS].flatMap(([name, operation]) =>
    operation.editorCommand ? [[`goalpost.${operation.editorCommand}`, { name, operation }] as const] : [],
  ),
);

export const COMMANDS = [...BY_COMMAND.keys()];

export function canRun({ options }: Session, command: string): boolean {
  return options.extension === true || BY_COMMAND.has(command);
}

/** The first argument is an object as lenses give it, or just a document's URI, which stands for whatever the document is. */
function argumentsFrom({ parameters }: Operation, given: unknown): JsonObject {
  const args = typeof given === 'string' ? { uri: given } : objectOf(given);
  const placed = (value: unknown): unknown =>
    typeof value === 'string' ? (documentKeyOf(value) ?? value) : value;
  const standIns = Object.entries(parameters).flatMap(([key, { names, type, optional: mayBeAbsent }]) => {
    if (!names) return [];
    const document = names === 'path' || (mayBeAbsent && names !== 'topic') ? undefined : args.uri;
    const one = placed((names === 'finding' ? args.finding : undefined) ?? document);
    return [[key, placed(args[key]) ?? (type === 'array' && one !== undefined ? [one] : one)] as const];
  });
  return { ...args, ...Object.fromEntries(standIns) };
}

export function provideCommands(session: Session): void {
  session.connection.onExecuteCommand(async ({ command, arguments: given }) => {
    const { name, operation } = BY_COMMAND.get(command) ?? {};
    if (!name || !operation) {
      return new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    }
    const reply = await converse(session, name, argumentsFrom(operation, given?.[0]));
    if (!reply) return null;
    const shown =
      'refused' in reply
        ? { type: MessageType.Error, message: reply.refused }
        : { type: MessageType.Info, message: [...reply.report, ...reply.warnings].join('\n') };
    await session.connection.sendNotification('window/showMessage', shown);
    return 'refused' in reply ? reply : reply.result;
  });
}

// Our hooks in an agent's settings file. Everything else in that file stays as it is, byte for byte.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../../base/host/host';
import { JsonDocument } from '../../base/json/document';
import { append, remove, revise } from '../../base/json/edits';
import { arrayOf, isObject, type JsonPath, objectOf, prettyJson, stringOf } from '../../base/json/values';
import type { Adapter } from './adapter';

export function homeOf(host: Host, agent: Adapter): string {
  return agent.homeIn(host.userHome(), host.variable);
}

export function settingsPathOf(host: Host, agent: Adapter): string {
  return join(homeOf(host, agent), agent.settingsFile);
}

/** Why the file cannot be edited safely, if it cannot. */
export function faultInSettings(document: JsonDocument | undefined): string | undefined {
  if (!document || document.text.trim() === '') return undefined;
  const [fault] = document.faults;
  if (fault) return document.describe(fault);

  const { hooks = {} } = objectOf(document.value);
  return isObject(document.value) && isObject(hooks) ? undefined : 'it, or its "hooks", is not an object.';
}

/** By any path, so that an entry of another release is found. */
function isOurs(hook: unknown): boolean {
  return /goalpost.*cli\.js['"] hook --agent /.test(stringOf(objectOf(hook).command) ?? '');
}

/** An entry is a hook, or a group of them. */
function hooksIn(entry: unknown): unknown[] {
  return [entry, ...arrayOf(objectOf(entry).hooks)];
}

function entriesFor(document: JsonDocument | undefined, event: string): unknown[] {
  return arrayOf(objectOf(objectOf(document?.value).hooks)[event]);
}

/** The events of ours that the file has a hook for. */
export function hookedEvents(document: JsonDocument | undefined, agent: Adapter): string[] {
  return Object.keys(agent.events).filter((event) =>
    entriesFor(document, event).flatMap(hooksIn).some(isOurs),
  );
}

/** Removes one hook of ours, with whatever list or group held nothing else. */
function withoutOneHook(document: JsonDocument, event: string): JsonDocument {
  const at = entriesFor(document, event).findIndex((entry) => hooksIn(entry).some(isOurs));
  const inGroup = arrayOf(objectOf(entriesFor(document, event)[at]).hooks).findIndex(isOurs);
  let path: JsonPath = inGroup < 0 ? ['hooks', event, at] : ['hooks', event, at, 'hooks', inGroup];

  const isAlone = (): boolean => document.node(path.slice(0, -1))?.children?.length === 1;
  if (inGroup >= 0 && isAlone()) path = ['hooks', event, at];
  while (path.length > 1 && path.length <= 3 && isAlone()) path = path.slice(0, -1);
  return revise(document, (current) => remove(current, path));
}

export function withoutHooks(document: JsonDocument, agent: Adapter): JsonDocument {
  const [event] = hookedEvents(document, agent);
  return event === undefined ? document : withoutHooks(withoutOneHook(document, event), agent);
}

export function withHooks(before: JsonDocument | undefined, agent: Adapter, line: string): JsonDocument {
  const wanted = Object.entries(agent.events).map(([event, type]) => ({
    event,
    entry: agent.hookEntry(line, type),
  }));
  if (!before || before.text.trim() === '') {
    const hooks = Object.fromEntries(wanted.map(({ event, entry }) => [event, [entry]]));
    return new JsonDocument(prettyJson({ ...agent.requiredSettings, hooks }));
  }

  const isThere = ({ event, entry }: (typeof wanted)[number]): boolean =>
    entriesFor(before, event).some((each) => isDeepStrictEqual(each, entry));
  if (wanted.every(isThere)) return before;

  return revise(
    withoutHooks(before, agent),

    ...wanted.map(
      ({ event, entry }) =>
        (current: JsonDocument) =>
          append(current, ['hooks', event], [entry]),
    ),
  );
}

// The harness's schemas gain fields between releases, so a workspace's own win. None is ever fetched.
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../base/json/compile';
import type { JsonDocument } from '../base/json/document';
import { validators } from '../base/json/validators';
import { isObject, objectOf, stringOf, type JsonObject } from '../base/json/values';
import { asDocument, type Files, type Reader } from '../base/store/files';
import type { Workspace } from '../base/store/workspace';
import { messageOf } from '../protocol/text';
import { kindOf, type GoalKind } from './kind';

export interface OwnSchema {
  validate?: ValidateFunction;
  own?: JsonObject;
  /** Why it could not be used. */
  fault?: string;
}

export type GoalSchema = OwnSchema & { validate: ValidateFunction; name: GoalKind['schema'] };

const DEEPEST = 3;

function schemasBelow(files: Files, folder: string, depth = 0): string[] {
  return files.list(folder).flatMap((name) => {
    if (name.endsWith('.json')) return [join(folder, name)];
    const mayBeFolder = !name.includes('.');
    return mayBeFolder && depth < DEEPEST ? schemasBelow(files, join(folder, name), depth + 1) : [];
  });
}

function compileOwnSchema(
  files: Files,
  path: string,
  read: (path: string) => JsonDocument | undefined,
): OwnSchema {
  const document = read(path);
  const [fault] = document?.faults ?? [];
  if (!isObject(document?.value)) {
    return { fault: fault ? document?.describe(fault) : 'it is not an object.' };
  }
  // A reference names another file by its `$id`, or else by its place.
  const referred = (address: string): JsonObject | undefined => {
    const others = schemasBelow(files, dirname(path));
    const found =
      others.find((other) => objectOf(read(other)?.value).$id === address) ??
      others.find((other) =>
        `/${address}`.endsWith(`/${relative(dirname(path), other).replaceAll(sep, '/')}`),
      ) ??
      (/^[\w.][\w./-]*\.json$/.test(address) ? resolve(dirname(path), address) : undefined);
    const value = found && read(found)?.value;
    return isObject(value) ? value : undefined;
  };
  try {
    return { validate: compileSchema(document.value, referred), own: document.value };
  } catch (error) {
    return { fault: `${messageOf(error)}.` };
  }
}

/** Compiling is slow, so the result lasts as long as every file that went into it. */
const readSlot: Reader<{ schema?: OwnSchema; sources: Map<string, JsonDocument | undefined> }> = () => ({
  sources: new Map(),
});

export function schemaAt({ files, trusted }: Workspace, path: string): OwnSchema | undefined {
  const slot = trusted && path.endsWith('.json') ? files.read(path, readSlot) : undefined;
  if (!slot) return undefined;

  const isUpToDate = [...slot.sources].every(
    ([source, document]) => files.read(source, asDocument) === document,
  );
  if (slot.schema && isUpToDate) return slot.schema;

  slot.sources.clear();
  slot.schema = compileOwnSchema(files, path, (source) => {
    const document = files.read(source, asDocument);
    slot.sources.set(source, document);
    return document;
  });
  return slot.schema;
}

export function goalSchema(workspace: Workspace, content: unknown, folder: string | undefined): GoalSchema {
  const name = kindOf(undefined, { content: objectOf(content) }).schema;
  if (name !== 'goal') return { name, validate: validators[name] };

  const named = stringOf(objectOf(content).$schema);
  // Two leading slashes would be a network share.
  const isLocal = named && folder !== undefined && !/^(?:[a-z][\w+.-]+:|[\\/]{2})|\0/i.test(named);
  const own = isLocal
    ? workspace.derive(`schema ${folder}\0${named}`, () =>
        schemaAt(workspace, resolve(folder, named.replaceAll('\\', '/'))),
      )
    : undefined;
  return { ...own, name, validate: own?.validate ?? validators.goal };
}

// What the rules of a policy, a mission and a team share. The three lie side by side.
import { dirname, isAbsolute, join } from 'node:path';
import type { JsonDocument } from '../../json/document';
import { isObject, stringOf, type JsonObject, type JsonPath } from '../../json/values';
import { whole } from '../../store/files';
import type { Subject } from '../context/context';
import type { Problem } from '../rule';

export function beside({ workspace, key }: Subject, name: string): JsonObject | undefined {
  const value = isAbsolute(key) ? workspace.files.read(join(dirname(key), name), whole)?.value : undefined;
  return isObject(value) ? value : undefined;
}

/** Harnery measures these after trimming, which a schema cannot say. */
export function* tooLong(document: JsonDocument, path: JsonPath, most: number): Generator<Problem> {
  const length = stringOf(document.node(path)?.value)?.trim().length ?? 0;
  if (length > most)
    yield { span: document.span(path), message: `This is ${length} characters long; the most is ${most}.` };
}

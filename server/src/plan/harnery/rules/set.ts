// What the rules of a policy, a mission and a team share. The three lie side by side.
import { dirname, isAbsolute, join } from 'node:path';
import type { JsonDocument } from '../../../base/json/document';
import { isObject, stringOf, type JsonObject, type JsonPath } from '../../../base/json/values';
import { asDocument } from '../../../base/store/files';
import type { FileContext } from '../../../core/file';
import type { Problem } from '../../../core/rule';

export function objectBeside({ workspace, key }: FileContext, name: string): JsonObject | undefined {
  const value = isAbsolute(key)
    ? workspace.files.read(join(dirname(key), name), asDocument)?.value
    : undefined;
  return isObject(value) ? value : undefined;
}

/** Harnery measures these after trimming, which a schema cannot say. */
export function* tooLong(document: JsonDocument, path: JsonPath, most: number): Generator<Problem> {
  const length = stringOf(document.node(path)?.value)?.trim().length ?? 0;
  if (length > most) {
    yield { span: document.span(path), message: `This is ${length} characters long; the most is ${most}.` };
  }
}

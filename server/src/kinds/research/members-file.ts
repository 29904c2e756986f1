// Reads and writes a version's members file.
import type { JsonDocument } from '../../base/json/document';
import { firstFault } from '../../base/json/schema';
import { validators } from '../../base/json/validators';
import { objectOf, prettyJson, stringsOf } from '../../base/json/values';
import { isoSecond } from '../../protocol/dates';
import type { Membership } from './corpus';

export function readMembership(document: JsonDocument): Membership {
  const { members, stale, excluded, gap_dimensions } = objectOf(document.value);
  return {
    members: stringsOf(members),
    stale: stringsOf(stale),
    excluded: stringsOf(excluded),
    gap_dimensions: stringsOf(gap_dimensions),
  };
}

/** Why the file cannot stand as the record of the version in its name. */
export function membersFault(document: JsonDocument, named: string): string | undefined {
  const { version } = objectOf(document.value);
  return (
    firstFault(document, validators.members) ??
    (version === named ? undefined : `it says that it records ${String(version)}.`)
  );
}

/** Keys that another program added to the old file are kept. */
export function membersText(
  version: string,
  membership: Membership,
  now: number,
  old: JsonDocument | undefined,
): string {
  return prettyJson({ ...objectOf(old?.value), version, generated: isoSecond(now), ...membership });
}

// Finds repeated names, for the rules about duplicates.

/** The entries whose name an earlier entry has, each with the first to have it. Empty names do not count. */
export function* repeats<T>(
  entries: Iterable<T>,
  nameOf: (entry: T) => string,
): Generator<[repeat: T, first: T]> {
  const firsts = new Map<string, T>();
  for (const entry of entries) {
    const first = firsts.get(nameOf(entry));
    if (first !== undefined) yield [entry, first];
    else if (nameOf(entry) !== '') firsts.set(nameOf(entry), entry);
  }
}

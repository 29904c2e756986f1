// Keeps secrets out of what tests report, since that is stored, and shown to reviewers.
import { join } from 'node:path';
import { parse } from 'dotenv';
import type { Host } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { ancestors, isWithin } from '../base/store/paths';
import type { TestId } from '../protocol/tests';

const MASK = '***';
/** A shorter value, such as "true" or "1234", would be found in ordinary text. */
const SHORTEST = 6;
const SHORTEST_PART = 3;

const NAMED_AS_SECRET =
  /(?:SECRET|TOKEN|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|APIKEY)S?(?:$|_(?!FILE$|PATH$|DIR$|URL$))|_(?:KEY|PASS|PWD|PAT|AUTH)$/i;
const PASSWORD_IN_URL = /(?<=:\/\/[^\s:/@]{0,200}:)[^\s/'"]{1,500}(?=@)/g;
const ENV_FILE = /(?:^|\/)(?:\.env(?:\.[^/]+)?|[^/]+\.env)$/;
/** Where a runner has cut a long value short. */
const ELLIPSIS = /(['"]?(?:\.{3}|…)['"]?)/;

function secretsAmong(variables: Record<string, string | undefined>): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) => [
    ...(NAMED_AS_SECRET.test(name) ? [value, ...value.split(/\r?\n/)] : []),
    ...(value.match(PASSWORD_IN_URL) ?? []),
  ]);
}

/** Masks the start of a secret at the end of a text, or its end at the start. */
function maskCutPart(text: string, secret: string, side: 'start' | 'end'): string {
  for (let length = secret.length - 1; length >= SHORTEST_PART; length--) {
    if (side === 'end' && text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + MASK;
    if (side === 'start' && text.startsWith(secret.slice(-length))) return MASK + text.slice(length);
  }
  return text;
}

export class Secrets {
  /** Longest first, since one may hold another. */
  readonly #values: string[];

  /** `paths` are the files of the code. Those that git ignores are sought from `folder` up. */
  constructor(
    private readonly host: Host,
    private readonly top: string,
    folder: string,
    paths: Iterable<string>,
  ) {
    const nearby = ancestors(folder)
      .filter((above) => isWithin(above, top))
      .flatMap((above) =>
        host
          .namesIn(above)
          .filter((name) => ENV_FILE.test(name))
          .map((name) => join(above, name)),
      );
    const files = [
      ...nearby,
      ...[...paths].filter((path) => ENV_FILE.test(path)).map((path) => join(top, path)),
    ];
    const variables = [host.variables(), ...files.map((path) => parse(this.#textOf(path)))];

    const values = variables.flatMap(secretsAmong).filter(({ length }) => length >= SHORTEST);
    const spellings = values.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
    this.#values = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  }

  #textOf(path: string): string {
    return this.host.readDocument(path, MIB)?.text ?? '';
  }

  #maskWhole(text: string, isPublic: (secret: string) => boolean): string {
    const hide = (secret: string): string => (isPublic(secret) ? secret : MASK);
    let masked = text;
    for (const secret of this.#values) masked = masked.replaceAll(secret, hide);
    return masked.replace(PASSWORD_IN_URL, hide);
  }

  mask(text: string): string {
    const parts = this.#maskWhole(text, () => false).split(ELLIPSIS);
    const maskCuts = (part: string, at: number): string => {
      let masked = part;
      for (const secret of this.#values) {
        if (at > 0) masked = maskCutPart(masked, secret, 'start');
        if (at < parts.length - 1) masked = maskCutPart(masked, secret, 'end');
      }
      return masked;
    };
    return parts.map(maskCuts).join('');
  }

  /**
   * A name is a test's identity, and must not vary with the machine. So what its own file spells out is no secret,
   * though some variable has that value. `root` is the top of the code that it ran in.
   */
  maskName({ file, name }: TestId, root = this.top): string {
    return this.#maskWhole(name, (secret) => file !== '' && this.#textOf(join(root, file)).includes(secret));
  }
}

// The server stays inside the folder that it was started in.
import type { Host } from '../../base/host/host';
import { ancestors, isWithin } from '../../base/store/paths';
import { isInTestLock } from '../../change/copy/cache';
import { Refusal } from '../../protocol/refusal';

/** By where its links lead, whether or not the path is there yet. */
function isInside(host: Host, root: string, path: string): boolean {
  const existing = ancestors(path).find((above) => host.statOf(above)) ?? path;
  return isWithin(host.realPath(existing), host.realPath(root));
}

export function requireInside(host: Host, root: string, path: string): void {
  if (!isInside(host, root, path)) {
    throw new Refusal(`${path} is outside ${root}, the folder that this server was started in.`);
  }
}

/** Settings above the folder are still read. Nothing outside it is listed by a walk, and no finding, goal or record there is written. */
export function confineHost(host: Host, root: string): Host {
  const guarded =
    <Rest extends unknown[], T>(write: (path: string, ...rest: Rest) => T) =>
    (path: string, ...rest: Rest): T => {
      if (!isInTestLock(host, path)) requireInside(host, root, path);
      return write(path, ...rest);
    };
  return {
    ...host,

    create: guarded(host.create),
    swap: guarded(host.swap),
    move: guarded((from, to: string) => guarded(() => host.move(from, to))(to)),
    readWithRevision: (path, limit) =>
      isInside(host, root, path) ? host.readWithRevision(path, limit) : undefined,
    async walk(...args) {
      const found = await host.walk(...args);
      return {
        ...found,
        files: found.files.filter((path) => isInside(host, root, path)),
        folders: found.folders.filter((path) => isInside(host, root, path)),
      };
    },
  };
}

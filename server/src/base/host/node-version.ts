// The oldest Node that Goalpost runs on: the one in VS Code 1.91. Any Node can load this.
export const NEEDS_NODE = 'Goalpost needs Node 20.9 or later';

export function faultInNode(): string | undefined {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const isTooOld = major < 20 || (major === 20 && minor < 9);
  return isTooOld ? `${NEEDS_NODE}, and ${process.execPath} is ${process.version}.` : undefined;
}

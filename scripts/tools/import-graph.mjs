// What the source's imports may not do: form a circle, or point at a later layer. Imports of types count.
import { posix } from 'node:path';
import ts from 'typescript';

/** The folders of server/src. Each may import only those before it. */
const LAYERS = [
  'protocol',
  'graph',
  'json',
  'runners',
  'host',
  'store',
  'write',
  'plan',
  'goal',
  'research',
  'evidence',
  'checks',
  'task',
  'proof',
  'rules',
  'features',
  'reports',
  'agents',
  'operations',
  'guard',

  'lsp',
  'mcp',
  'cli',
];

const layerOf = (file) => /^server\/src\/([^/]+)\//.exec(file)?.[1];
const isDefinition = (file) => /^server\/src\/operations\/[^/]+\//.test(file);

function importsOf(file, texts) {
  return ts
    .preProcessFile(texts.get(file))
    .importedFiles.map(({ fileName }) => `${posix.join(posix.dirname(file), fileName)}.ts`)
    .filter((target) => texts.has(target));
}

function reasonToForbid(file, target) {
  if (isDefinition(file) && isDefinition(target)) return 'one operation never imports another';
  const from = layerOf(file);
  const to = layerOf(target);
  if (from === undefined || to === undefined) return undefined;
  if (!LAYERS.includes(from)) return `${from}/ is not a listed layer`;
  return LAYERS.indexOf(to) > LAYERS.indexOf(from) ? `${to}/ comes after ${from}/` : undefined;
}

function circlesIn(imports) {
  const circles = [];
  const finished = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file]);
    if (path.includes(file) || finished.has(file)) return;
    for (const target of imports.get(file)) visit(target, [...path, file]);
    finished.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

/** `texts` has each source file's text, by its path from the project's root. */
export function importProblems(texts) {
  const imports = new Map([...texts.keys()].map((file) => [file, importsOf(file, texts)]));
  const forbidden = [...imports].flatMap(([file, targets]) =>
    targets.flatMap((target) => {
      const reason = reasonToForbid(file, target);
      return reason ? [`${file} imports ${target}, but ${reason}.`] : [];
    }),
  );
  return [...forbidden, ...circlesIn(imports).map((circle) => `An import circle: ${circle.join(' → ')}`)];
}

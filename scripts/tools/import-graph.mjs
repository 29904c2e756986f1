// What the source's imports may not do: form a circle, or point at a later layer. Imports of types count.
import { posix } from 'node:path';
import ts from 'typescript';

/** The folders of server/src. Each may import only those before it. */
const LAYERS = [
  'protocol',
  'base/json',
  'base/host',
  'base/store',
  'base/write',
  'base/shell',
  'core',
  'plan',
  'change',
  'goal',
  'kinds',
  'guard/agents',
  'engine',
  'guard',
  'adapters/lsp',
  'adapters/mcp',
  'adapters/cli',
];

const isInFolder = (file) => /^server\/src\/[^/]+\//.test(file);
const layerOf = (file) => LAYERS.find((layer) => file.startsWith(`server/src/${layer}/`));
const kindOf = (file) => /^server\/src\/kinds\/([^/]+)\//.exec(file)?.[1];
const isOperation = (file) => /^server\/src\/.*\/operations\/(?!all\.ts)/.test(file);

function importsOf(file, texts) {
  return ts
    .preProcessFile(texts.get(file))
    .importedFiles.map(({ fileName }) => `${posix.join(posix.dirname(file), fileName)}.ts`)
    .filter((target) => texts.has(target));
}

function reasonToForbid(file, target) {
  if (isOperation(file) && isOperation(target)) return 'one operation never imports another';
  if (!isInFolder(file) || !isInFolder(target)) return undefined;

  const from = layerOf(file);
  const to = layerOf(target);
  if (from === undefined) return 'its folder is not a listed layer';
  if (LAYERS.indexOf(to) > LAYERS.indexOf(from)) return `${to}/ comes after ${from}/`;

  const mayKnowKind =
    [undefined, kindOf(file)].includes(kindOf(target)) || file === 'server/src/kinds/all.ts';
  return mayKnowKind ? undefined : 'only kinds/all.ts imports a kind';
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

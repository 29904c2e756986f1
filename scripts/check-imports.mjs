// Fails on an import circle, or on an import that points the wrong way. See docs/architecture.md.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { importProblems } from './tools/import-graph.mjs';

const files = globSync('{client,server}/src/**/*.ts').sort();
const problems = importProblems(new Map(files.map((file) => [file, readFileSync(file, 'utf8')])));
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;

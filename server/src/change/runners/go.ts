import { join, posix } from 'node:path';
import { hasFile, type Runner, shimRunning } from './runner';

// Go reports through reporters/go.ts, which stands first on the path.

export const go: Runner = {
  declaredCommand: (project) => (hasFile(project, 'go.mod') ? 'go test ./...' : undefined),
  dependencies: /(?:^|\/)go\.(?:mod|sum)$/,
  installedIn: /(?:^|\/)vendor$/,
  prepare: (_project, files) =>
    files.some((path) => path.endsWith('_test.go'))
      ? { shims: (folder) => ({ go: shimRunning(join(folder, 'go.cjs')) }) }
      : undefined,
  programOf: (file) => (file.endsWith('_test.go') ? posix.dirname(file) : undefined),
  // A subtest's title is a string, which Go reports with underscores for its spaces.
  declares: (line, title) =>
    line.startsWith(`func ${title}(`) ||
    (line.includes('.Run("') && line.replaceAll(' ', '_').includes(`"${title}"`)),
};

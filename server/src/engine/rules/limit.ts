import { anyRule } from '../contexts';

export default anyRule({
  code: 'json/limit',
  severity: 'error',
  explanation:
    'The file is over 8 MiB, or nested deeper than 100 levels, and is not read. A members file lists every finding, so it may be 64 MiB.',
  kinds: 'all',
  onBrokenText: true,
  check: ({ document }) => document.faults.filter(({ kind }) => kind === 'limit'),
});

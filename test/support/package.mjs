export { packageQuietly as default } from '../../scripts/tools/shell.mjs';

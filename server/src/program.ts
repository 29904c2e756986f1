// The engine as one bundle, for the commands and for a hook that has something to decide.
export { commandLine } from './adapters/cli/main';
export { guard } from './guard/guard';

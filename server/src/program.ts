// The whole engine, as one bundle with two ways in.
export { commandLine } from './cli/main';
export { guard } from './guard/guard';

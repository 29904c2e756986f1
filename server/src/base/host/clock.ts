// A clock for lengths of time. It is not `performance`, whose first use loads a dozen of Node's modules.

export function millisecondsSinceStart(): number {
  return process.uptime() * 1000;
}

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const percentile = (times, share) =>
  times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
export const median = (times) => percentile(times, 0.5);

/** Takes turns, so that a busy moment on the machine falls on every side alike. Each side returns its time. */
export async function inTurns(rounds, ...sides) {
  const times = sides.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, side] of sides.entries()) times[at].push(await side(round));
  return times;
}

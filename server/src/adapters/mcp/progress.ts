// Tells a client that a long call is still going, so that it does not give up.

const EVERY_MS = 2000;

export type SendProgress = (progress: number, message: string) => void;

/** `use` is given the function that says what is being done now. */
export async function withHeartbeat<T>(
  send: SendProgress,
  use: (onProgress: (label: string) => void) => Promise<T>,
): Promise<T> {
  let beats = 0;
  let doing = 'Working';
  const timer = setInterval(() => send(++beats, doing), EVERY_MS);
  try {
    return await use((label) => (doing = label));
  } finally {
    clearInterval(timer);
  }
}

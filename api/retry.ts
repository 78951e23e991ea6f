import { ApiError } from "./error.ts";

export interface RetryOptions {
  /** Milliseconds after the first failure at which to give up. */
  patience?: number;
  onRetry?: (error: ApiError) => void;
}

/** Repeats a call that is safe to repeat, while the server is away or busy. */
export async function retrying<T>(
  call: () => Promise<T>,
  { patience = 60_000, onRetry }: RetryOptions = {},
): Promise<T> {
  let deadline: number | undefined;
  for (let pause = 100; ; pause = Math.min(2 * pause, 2000)) {
    try {
      return await call();
    } catch (error) {
      deadline ??= Date.now() + patience;
      if (!(error instanceof ApiError && error.temporary) || Date.now() >= deadline) throw error;
      onRetry?.(error);
      const wait = error.retryAfter === undefined ? pause : 1000 * Math.min(error.retryAfter, 30);
      // Clients that were refused together should not come back together.
      const spread = 1 + crypto.getRandomValues(new Uint8Array(1))[0] / 512;
      await new Promise((resolve) => setTimeout(resolve, wait * spread));
    }
  }
}

/**
 * The first number or date that a browser formats makes it load its list of locales, in one call that
 * blocks a slow phone for over 100 ms. Threads share that list, so a short-lived worker loads it.
 */
export function loadLocaleData(): void {
  try {
    new Worker(
      new URL(/* webpackChunkName: "locale-data" */ "./locale-worker.ts", import.meta.url),
    );
  } catch {
    // Without workers, the page loads the list when it first needs it.
  }
}

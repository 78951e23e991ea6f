import { useLayoutEffect, useRef } from "preact/hooks";

/** Two taps are one double tap within so many milliseconds and pixels. */
const soon = 400;
const near = 24;

function follows(tap: MouseEvent, first: MouseEvent): boolean {
  const distance = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
  // A key's click has no `detail`.
  return tap.detail > 0 && tap.timeStamp - first.timeStamp < soon && distance < near;
}

/** Call what this returns when a tap has put something else under the finger: a second is then ignored. */
export function useSecondTapGuard(): () => void {
  const taps = useRef<{ last?: MouseEvent; guarded?: MouseEvent }>({}).current;
  useLayoutEffect(() => {
    const watch = (tap: MouseEvent): void => {
      if (taps.guarded && follows(tap, taps.guarded)) {
        tap.preventDefault();
        tap.stopPropagation();
      } else if (tap.detail > 0) taps.last = tap;
    };
    addEventListener("click", watch, true);
    return () => removeEventListener("click", watch, true);
  }, []);
  return () => void (taps.guarded = taps.last);
}

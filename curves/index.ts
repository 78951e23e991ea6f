// combvote/curves. See docs/library.md.
export { loadCurve } from "./curve.ts";
export type { Curve, Point } from "./curve.ts";
export { CurveError } from "./group.ts";
export type { CurveName, EngineName } from "./group.ts";

// The build writes these modules to dist/kernels.

declare module "#kernels/*-wasm" {
  const base64: string;
  export default base64;
}

declare module "#kernels/*-js" {
  const kernel: import("./routines.ts").KernelModule;
  export default kernel;
}

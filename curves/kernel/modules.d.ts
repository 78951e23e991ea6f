// The build writes these modules to dist/kernels.

declare module "#kernels/*-wasm" {
  const hex: string;
  export default hex;
}

declare module "#kernels/*-js" {
  const kernel: import("./routines.ts").KernelModule;
  export default kernel;
}

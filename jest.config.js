export default {
  roots: ["<rootDir>/test"],
  testEnvironment: "<rootDir>/test/support/environment.js",
  testMatch: ["**/*.test.ts"],
  transform: { "\\.tsx?$": "@swc/jest" },
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  cacheDirectory: "<rootDir>/.cache/jest",
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: "1GB",
};

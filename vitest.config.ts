import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages,connectors,examples,tests}/**/*.test.ts'],
    // Built packages load as they do for users, so worker threads find their modules.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})

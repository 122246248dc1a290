packages:
  - packages/*
  - connectors/*
  - examples
  - examples/*
  - tests
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
# The benchmark's Polars binaries ask for Node 22 and run on 20; pnpm would leave them out.
nodeVersion: 22.22.0

packages:
  - packages/*
  - connectors/*
  - examples
  - tests
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

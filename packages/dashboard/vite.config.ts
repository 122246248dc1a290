import { defineConfig } from 'vite'

export default defineConfig({
  // Relative addresses work behind a proxy that serves the page under a path.
  base: './',
  // The server's build copies what is in `dist` into its own.
  build: { outDir: 'dist/dashboard' },
})

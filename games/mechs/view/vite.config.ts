import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: { entry: 'src/main.ts', formats: ['es'], fileName: (): string => 'view.js' },
    // A library build keeps its white space unless the bundler is told otherwise.
    rolldownOptions: { output: { minify: true } },
  },
});

import { defineConfig } from 'vite';

const NOTICES = `/*!
 * Includes Preact (MIT), copyright Jason Miller, and the typeface Fredoka (SIL Open Font License 1.1), copyright the
 * Fredoka Project Authors.
 */`;

export default defineConfig({
  resolve: { tsconfigPaths: true },
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: { entry: 'src/main.ts', formats: ['es'], fileName: (): string => 'view.js' },
    // A library build keeps its white space unless the bundler is told otherwise.
    rolldownOptions: { output: { minify: true, postBanner: NOTICES } },
  },
});

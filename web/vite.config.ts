import { defineConfig } from 'vite';

/** `npm run dev` serves the pages alone, and leaves the rest to a running `matchlock serve`. */
const server = process.env.MATCHLOCK_SERVER ?? 'http://127.0.0.1:8080';

export default defineConfig({
  publicDir: false,
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    modulePreload: false,
    assetsInlineLimit: 0,
    // The page's import map gives a view with no bundler `matchlock/ability`, so that file has a fixed name.
    rolldownOptions: {
      input: { index: 'index.html', ability: 'src/sdk/ability.ts' },
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: ({ name }) => (name === 'ability' ? 'sdk/ability.js' : 'assets/[name]-[hash].js') },
    },
  },
  server: { proxy: { '/v1': { target: server, ws: true }, '/games': server, '/sdk': server } },
});

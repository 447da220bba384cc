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
  },
  server: { proxy: { '/v1': { target: server, ws: true }, '/games': server } },
});

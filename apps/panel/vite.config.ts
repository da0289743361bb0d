import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { firstLoadBudget, precompress } from './vite-plugins.ts';

export default defineConfig({
  plugins: [react(), firstLoadBudget(200_000), precompress()],
  build: {
    outDir: '../../dist/apps/panel',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
  server: { proxy: { '/v1': `http://127.0.0.1:${process.env.PORT ?? 8080}` } },
});

import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so the same files work under any path prefix.
  base: './',
  plugins: [react(), tailwindcss()],
  build: {
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    license: { fileName: 'third-party-licenses.md' },
    // In kB before compression. It stands for the first page's budget of 250 kB gzipped.
    chunkSizeWarningLimit: 760,
  },
  worker: { format: 'es' },
});

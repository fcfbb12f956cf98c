import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so the same files work under any path prefix.
  base: './',
  plugins: [react(), tailwindcss()],
  // The content security policy allows no data: URLs.
  build: { assetsInlineLimit: 0 },
  worker: { format: 'es' },
});

// Builds the app into dist/, which the relay serves.
import { join } from 'node:path';
import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    target: 'es2022',
    // The relay serves a folder's index.html, so these are /, /admin and /solvency.
    rolldownOptions: { input: ['.', 'admin', 'solvency'].map((page) => join(import.meta.dirname, page, 'index.html')) },
    // The relay's Content-Security-Policy allows data: URLs for images only.
    assetsInlineLimit: (path) => path.endsWith('.svg'),
    // Phaser is one module of about this size.
    chunkSizeWarningLimit: 1800,
  },
});

// Builds the app into dist/, which the relay serves.
import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    target: 'es2022',
    // The relay's Content-Security-Policy allows data: URLs for images only.
    assetsInlineLimit: (path) => path.endsWith('.svg'),
    // Phaser is one module of about this size.
    chunkSizeWarningLimit: 1800,
  },
});

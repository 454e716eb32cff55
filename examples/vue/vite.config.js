import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [
    vue({ template: { compilerOptions: { isCustomElement: (tag) => /^(agent|artifact|task|tool-call)-/.test(tag) } } }),
  ],
  server: { proxy: { '/api': 'http://127.0.0.1:8787' } },
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';

/** Fails the build if opening any one view takes more gzipped JavaScript than this. */
export const firstLoadBudget = (maxBytes: number): Plugin => ({
  name: 'first-load-budget',
  writeBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const entries = chunks.filter(({ isEntry }) => isEntry);

    for (const view of chunks.filter(({ isEntry, isDynamicEntry }) => isEntry || isDynamicEntry)) {
      const loaded = new Set([...entries, view]);
      for (const { imports } of loaded) {
        for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
      }
      const bytes = [...loaded].reduce((sum, { code }) => sum + gzipSync(code).length, 0);
      const finding = `${view.name} loads ${bytes} bytes of gzipped JavaScript`;
      if (bytes > maxBytes) this.error(`${finding}, and may load ${maxBytes}`);
      this.info(finding);
    }
  },
});

/** Writes a `.gz` beside each text file, so that the API compresses nothing. */
export const precompress = (): Plugin => ({
  name: 'precompress',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(html|js|css|svg)$/.test(each))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
    }
  },
});

import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NODE_FLAGS } from './apps/cli/src/node-flags.js';

const SHEBANG = `#!/usr/bin/env -S node ${NODE_FLAGS.join(' ')}`;

export default function configure(config, rspack) {
  const { filename } = config.output;
  config.output.chunkFilename = join(dirname(filename), '[name].js');
  // Nest's default target turns every #private field into a WeakMap lookup.
  config.module.rules[0].use[0].options.jsc.target = 'es2023';

  if (filename === 'apps/cli/main.js') {
    config.plugins.push(
      new rspack.BannerPlugin({ banner: SHEBANG, raw: true, entryOnly: true }),
      (compiler) => compiler.hooks.done.tap('executable', () => chmodSync(join('dist', filename), 0o755)),
    );
  }
  return config;
}

import { settingsSchema } from '@mlnd/runtime';
import { describe, expect, it } from 'vitest';
import { program } from '../../apps/cli/src/program.js';
import { workplace } from '../cli/workplace.js';
import { projectFile } from './manual.js';

describe('the settings page', () => {
  const rows = [...projectFile('docs/settings.md').matchAll(/^\| `([A-Z_]+)` +\| (?:`(.*?)` +\|)?/gm)];

  it('has a row for each setting, and for no other', () => {
    expect(rows.map(([, name]) => name).sort()).toEqual(Object.keys(settingsSchema.shape).sort());
  });

  it('gives the defaults that are in force', () => {
    const documented = Object.fromEntries(rows.map(([, name, fallback]) => [name, fallback]));
    const withDefault = Object.entries(settingsSchema.parse({})).filter(([, value]) => String(value) !== '');
    expect(
      Object.keys(documented)
        .filter((name) => documented[name])
        .sort(),
    ).toEqual(withDefault.map(([name]) => name).sort());
    expect(settingsSchema.parse(documented)).toEqual(settingsSchema.parse({}));
  });

  it('is pointed to by the nearest name, when a variable is misspelt', async () => {
    const settings = { MLND_JWT_SECRET: 'hush', MLND_RETENSION: 'hush', MLND_PORT: '1' };
    const { code, stderr } = await (await workplace()).run(['token', '--tenant', 'acme'], settings);
    expect(code).toBe(0);
    expect(
      stderr
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    ).toEqual([
      'MLND_RETENSION is not a setting and is ignored; the nearest is MLND_RETENTION',
      'MLND_PORT is not a setting and is ignored; the nearest is PORT',
    ]);
    expect(stderr).not.toContain('hush');
  });
});

describe('the operating page', () => {
  it('names every command and every alert', () => {
    const page = projectFile('docs/operating.md');
    const alerts = projectFile('monitoring/alerts.yml').match(/(?<=alert: )\w+/g);
    const names = [...program.commands.map((command) => `mlnd ${command.name()}`), ...alerts];
    expect(names.filter((name) => !page.includes(`\`${name}`))).toEqual([]);
  });
});

import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { EXACTLY_ONCE, SCALE, scenario } from './harness/scenario.js';

const LOUD_LINE = /"level":"error".*fault of ours/;

scenario.concurrent(
  'the wrong master key is a loud fault of ours that drops nothing and pauses no one',
  async ({ openLedger, expect }) => {
    const ledger = await openLedger();
    const { mlnd } = ledger;
    await ledger.underLoad();

    await mlnd.running('dispatcher')[0].stop();
    const { MLND_OPS_PORT } = mlnd.processes.findLast(({ args }) => args[0] === 'dispatcher').env;
    const keyless = mlnd.spawn(['dispatcher'], {
      MLND_OPS_PORT,
      MLND_MASTER_KEY: randomBytes(32).toString('base64'),
    });
    await expect.poll(() => keyless.stderr).toMatch(LOUD_LINE);
    await expect.poll(() => keyless.metric('mlnd_own_faults_total')).toBeGreaterThan(3 * SCALE.perSecond);
    const { status, problems } = await keyless.readyz();
    expect(status).toBe(503);
    expect(problems.join()).toContain('MLND_MASTER_KEY lacks the key');

    await mlnd.restart('dispatcher');
    await ledger.traffic();
    expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
  },
);

// Only Linux can lower the limits of a running process.
scenario
  .runIf(process.platform === 'linux')
  .concurrent(
    'running out of file descriptors is a loud fault of ours that drops nothing and pauses no one',
    async ({ openLedger, expect }) => {
      const ledger = await openLedger();
      const [dispatcher] = ledger.mlnd.running('dispatcher');
      const prlimit = (...args: string[]) =>
        String(execFileSync('prlimit', [`--pid=${dispatcher.pid}`, ...args]));
      const usual = prlimit('--nofile', '--output=SOFT', '--noheadings').trim();
      await ledger.underLoad();

      prlimit('--nofile=3:');
      // Each open connection now serves one last request, and no other can be opened.
      const hangUp = (_request, response) => response.setHeader('connection', 'close');
      ledger.receiver.server.prependListener('request', hangUp);
      await expect.poll(() => dispatcher.stderr).toMatch(LOUD_LINE);
      await expect.poll(() => dispatcher.stderr.match(/EMFILE.*fault of ours/g)?.length).toBeGreaterThan(1);
      ledger.receiver.server.off('request', hangUp);
      prlimit(`--nofile=${usual}:`);

      expect((await dispatcher.readyz()).problems.join()).toContain('EMFILE');
      expect(await dispatcher.metric('mlnd_own_faults_total')).toBeGreaterThan(0);
      await ledger.traffic();
      expect(await ledger.settle()).toMatchObject(EXACTLY_ONCE);
      await dispatcher.ready();
    },
  );

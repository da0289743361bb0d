import { once } from 'node:events';
import { connect } from 'node:net';
import { LOOPBACK } from '../../apps/cli/src/local/ports.js';
import { untilNone } from '../until.js';

const succeeds = (what: string, probe: () => Promise<boolean>) =>
  untilNone(what, async () => ((await probe().catch(() => false)) ? 0 : 1), {
    everyMs: 50,
    patienceSeconds: 180,
  });

export const answersOk = (port: number, path: string) =>
  succeeds(`An answer to ${path}`, async () => (await fetch(`http://${LOOPBACK}:${port}${path}`)).ok);

export const listens = (port: number) =>
  succeeds(`A server on port ${port}`, async () => {
    const socket = connect(port, LOOPBACK);
    await once(socket, 'connect');
    socket.destroy();
    return true;
  });

import { networkInterfaces } from 'node:os';
import { expect, it, vi } from 'vitest';
import { isLocalFault } from './local-fault.js';

vi.mock('node:os', async (original) => ({ ...(await original()), networkInterfaces: vi.fn() }));

const errorWith = (code, address = '8.8.8.8') => Object.assign(new Error(code), { code, address });

it("tells what this machine ran out of from an endpoint's faults", () => {
  const codes = ['EMFILE', 'EADDRNOTAVAIL', 'ECONNREFUSED', 'ENETUNREACH'];
  expect(codes.map((code) => isLocalFault(errorWith(code)))).toEqual([true, true, false, false]);
});

it('takes no source address for IPv6 as ports running out only on a machine that has IPv6', () => {
  const error = errorWith('EADDRNOTAVAIL', '2606:4700::1');
  const linkLocal = { family: 'IPv6', internal: false, scopeid: 2 };
  vi.mocked(networkInterfaces).mockReturnValue({ eth0: [linkLocal] });
  expect(isLocalFault(error)).toBe(false);
  vi.mocked(networkInterfaces).mockReturnValue({ eth0: [linkLocal, { ...linkLocal, scopeid: 0 }] });
  expect(isLocalFault(error)).toBe(true);
});

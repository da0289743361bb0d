import { isIP } from 'node:net';
import { generate } from 'selfsigned';

/** All in PEM. */
export interface Certificate {
  ca: string;
  cert: string;
  key: string;
}

const KEY = { keyType: 'ec', algorithm: 'sha256' } as const;
const [DNS_NAME, IP_ADDRESS] = [2, 7] as const;

/** A server certificate for host names and addresses, from a new CA whose key is thrown away. */
export async function makeCertificate(names: string[]): Promise<Certificate> {
  const ca = await generate([{ name: 'commonName', value: `Throwaway CA ${crypto.randomUUID()}` }], {
    ...KEY,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });
  const server = await generate([{ name: 'commonName', value: 'Throwaway server' }], {
    ...KEY,
    ca: { key: ca.private, cert: ca.cert },
    extensions: [
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: names.map((name) =>
          isIP(name) ? { type: IP_ADDRESS, ip: name } : { type: DNS_NAME, value: name },
        ),
      },
    ],
  });
  return { ca: ca.cert, cert: server.cert, key: server.private };
}

import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DownloadLinks, Keyring } from '@mlnd/runtime';
import type { Installation } from '../support/installation.js';

/** The fields that make an event an inbound mail, with an id of its own but for `data`. */
export const mail = (data = {}, fields = {}) => ({
  type: 'inbound.received',
  product: 'inbound',
  data: { message_id: `i_${randomUUID()}`, to: ['support@mail.acme.example'], ...data },
  ...fields,
});

export const linksOf = ({ env }: Installation) =>
  new DownloadLinks(new Keyring([Buffer.from(env.MLND_MASTER_KEY, 'base64')]), env.MLND_PUBLIC_URL);

/** A link as the dispatcher makes it, but also for a key that no event could have carried. */
export const linkTo = (mlnd: Installation, storageKey: string, file = {}, madeAt = Date.now()) =>
  linksOf(mlnd).urlOf({ storageKey, filename: null, contentType: null, ...file }, madeAt);

export const storeOf = ({ env }: Installation) => join(env.MLND_DATA_DIR, 'attachments');

/** Puts a file in the default store. */
export async function store(mlnd: Installation, storageKey: string, content: string | Buffer) {
  const path = join(storeOf(mlnd), storageKey);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

export async function download(url: string, method = 'GET') {
  const response = await fetch(url, { method });
  const bytes = Buffer.from(await response.arrayBuffer());
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    bytes,
    text: bytes.toString(),
  };
}

export const ODD_KEYS = ['a b+c.txt', '100%25/%2e%2e/x', 'پیوست/۱.pdf', 'why?#&=.bin', '..dots..'];

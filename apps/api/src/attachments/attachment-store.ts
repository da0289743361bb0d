import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { folderStore } from './folder-store.js';

export interface OpenFile {
  stream: Readable;
  size: number | undefined;
}

/** Opens the file under a `storage_key`. Gives nothing if the store has no such file, and throws if it cannot tell. */
export type AttachmentStore = (storageKey: string) => Promise<OpenFile | undefined>;

export const ATTACHMENT_STORE = Symbol('attachment store');

export const attachmentStoreProvider = {
  provide: ATTACHMENT_STORE,
  inject: [SETTINGS],
  async useFactory({ MLND_ATTACHMENT_STORE, MLND_DATA_DIR }: Settings): Promise<AttachmentStore> {
    const location = MLND_ATTACHMENT_STORE ?? join(MLND_DATA_DIR, 'attachments');
    if (!location.startsWith('s3://')) return folderStore(location);
    // An installation without S3 is spared the SDK's memory and start-up time.
    const { s3Store } = await import('./s3-store.js');
    return s3Store(location);
  },
};

import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { AttachmentStore, OpenFile } from './attachment-store.js';

const NO_SUCH_FILE = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ENXIO'];

// Without O_NONBLOCK, opening a named pipe would hold one of libuv's four threads for good.
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export const folderStore =
  (folder: string): AttachmentStore =>
  (storageKey) =>
    openInside(folder, storageKey).catch((error: NodeJS.ErrnoException) => {
      if (NO_SUCH_FILE.includes(error.code ?? '')) return undefined;
      throw error;
    });

/** Only a regular file that, with every symbolic link followed, still lies in the folder. */
async function openInside(folder: string, storageKey: string): Promise<OpenFile | undefined> {
  const root = await realpath(folder);
  const path = await realpath(join(root, storageKey));
  if (!path.startsWith(join(root, sep))) return undefined;

  const file = await open(path, FLAGS);
  let opened: OpenFile | undefined;
  try {
    const stats = await file.stat();
    if (stats.isFile()) opened = { stream: file.createReadStream(), size: stats.size };
    return opened;
  } finally {
    if (!opened) await file.close();
  }
}

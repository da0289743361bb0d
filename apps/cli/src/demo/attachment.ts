import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const STORAGE_KEY = 'order-1042.csv';
const CONTENT = 'item,quantity,price\nTeapot,1,24.00\nSaffron (5 g),2,18.50\n';

/** Stores a file as the platform does before it publishes a mail, and gives its entry for `attachments`. */
export async function storeSampleAttachment(store: string): Promise<object> {
  await mkdir(store, { recursive: true });
  await writeFile(join(store, STORAGE_KEY), CONTENT);
  return {
    id: 'att_1',
    filename: 'Order 1042.csv',
    content_type: 'text/csv',
    size: CONTENT.length,
    storage_key: STORAGE_KEY,
  };
}

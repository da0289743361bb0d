import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, OperatorError } from '@mlnd/runtime';

/** Input that gives the same bytes twice: once to check them, and once to publish them. */
export interface Source {
  name: string;
  size: number;
  chunks(): AsyncIterable<Buffer> | Iterable<Buffer>;
}

export const sourceOf = (name: string, bytes: Buffer): Source => ({
  name,
  size: bytes.length,
  chunks: () => [bytes],
});

/** Keeps a pipe's bytes in a file that has no name, so that it goes with the process. */
async function spool(input: AsyncIterable<Buffer>): Promise<FileHandle> {
  const path = join(tmpdir(), `mlnd-emit-${crypto.randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  for await (const chunk of input) await file.appendFile(chunk);
  return file;
}

async function openRereadable(path: string): Promise<FileHandle> {
  if (path === '-') return spool(process.stdin);
  const file = await open(path);
  return (await file.stat()).isFile() ? file : spool(file.createReadStream());
}

/** A file, a pipe, or standard input as `-`. What is appended to a file from now on is left out. */
export async function openSource(path: string): Promise<Source> {
  const name = path === '-' ? 'standard input' : path;
  const file = await openRereadable(path).catch((error: unknown) => {
    throw new OperatorError(`Cannot read ${name}: ${messageOf(error)}`);
  });
  const { size } = await file.stat();
  const chunks = () =>
    size === 0 ? [] : file.createReadStream({ start: 0, end: size - 1, autoClose: false });
  return { name, size, chunks };
}

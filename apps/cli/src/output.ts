import { once } from 'node:events';
import progress from 'cli-progress';

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Keeps memory flat behind a slow reader. */
export async function print(output: string | Buffer): Promise<void> {
  if (process.stdout.write(output)) return;
  await once(process.stdout, 'drain').catch((error: NodeJS.ErrnoException) => {
    // The reader, such as `head`, has all that it wants.
    if (error.code === 'EPIPE') process.exit();
    throw error;
  });
}

export const printJson = (value: unknown) => print(`${JSON.stringify(value, null, 2)}\n`);

/** Tenants choose some of this text, and a control character could rewrite the operator's terminal. */
const printable = (cell: string | number) => String(cell).replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');

/** The first row is the heading. */
export function printTable(table: (string | number)[][]): Promise<void> {
  const rows = table.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  const lineOf = (row: string[]) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
  return print(rows.map((row) => `${lineOf(row).trimEnd()}\n`).join(''));
}

/** Shown while standard error is a terminal. */
export function startBar(title: string, total: number): progress.SingleBar {
  const bar = new progress.SingleBar({
    format: `${title} [{bar}] {percentage}%, {eta_formatted} left`,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, 0);
  return bar;
}

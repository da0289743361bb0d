import { readdirSync, readFileSync } from 'node:fs';
import type { Process } from '../systems/stack.js';

/** The kernel reports CPU time in hundredths of a second, whatever its own clock. */
const MICROS_PER_TICK = 10_000;

/** Clocks, or their difference. CPU is in microseconds. */
export interface Usage {
  seconds: number;
  /** By name: two dispatchers are one entry. */
  cpu: Record<string, number>;
  driverCpu: number;
}

/** Empty if the process has just ended. */
function readProc(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function listProcesses() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const stat = readProc(pid, 'stat');
      const fields = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      // User and system time, its own and that of the children it has reaped.
      return { pid: Number(pid), parent: fields[1], ticks: sum(fields.slice(11, 15)) };
    });
}

type Listed = ReturnType<typeof listProcesses>;

/** Measures each process together with its descendants, and adds up those of one name. */
function byName(processes: readonly Process[], measure: (family: Listed, pid: number) => number) {
  const all = listProcesses();
  const withDescendants = (member: Listed[number]): Listed => [
    member,
    ...all.filter(({ parent }) => parent === member.pid).flatMap(withDescendants),
  ];
  const totals: Record<string, number> = {};
  for (const { name, pid } of processes) {
    totals[name] =
      (totals[name] ?? 0) + measure(all.filter((each) => each.pid === pid).flatMap(withDescendants), pid);
  }
  return totals;
}

/** `driversPid` is a server's child that works for the driver alone. */
export function readClocks(processes: readonly Process[], driversPid: number): Usage {
  const seconds = performance.now() / 1000;
  const { user, system } = process.cpuUsage();
  const cpu = byName(processes, (family) =>
    sum(family.filter(({ pid }) => pid !== driversPid).map(({ ticks }) => ticks * MICROS_PER_TICK)),
  );
  return { seconds, cpu, driverCpu: user + system };
}

export const usageBetween = (start: Usage, end: Usage): Usage => ({
  seconds: end.seconds - start.seconds,
  cpu: Object.fromEntries(
    Object.entries(end.cpu).map(([name, micros]) => [name, micros - (start.cpu[name] ?? 0)]),
  ),
  driverCpu: end.driverCpu - start.driverCpu,
});

const mebibytes = (pid: number, file: string, field: string) =>
  Number(new RegExp(`^${field}:\\s+(\\d+) kB`, 'm').exec(readProc(pid, file))?.[1] ?? 0) / 1024;

/**
 * The kernel's high-water mark. That counts shared memory once for each mapping, of which Postgres's buffers and
 * Java's heap have several, so there it is their shares as of now.
 */
export const peakMebibytes = (processes: readonly Process[]) =>
  byName(processes, (family, pid) =>
    Math.max(
      mebibytes(pid, 'status', 'VmHWM') - mebibytes(pid, 'status', 'RssShmem'),
      sum(family.map((each) => mebibytes(each.pid, 'smaps_rollup', 'Pss'))),
    ),
  );

export const residentMebibytes = (processes: readonly Process[]) =>
  byName(processes, (_, pid) => mebibytes(pid, 'status', 'VmRSS'));

/** An event's place in the order of history. */
export interface EventPlace {
  at: number;
  key: string;
}

export const comparePlaces = (one: EventPlace, other: EventPlace) =>
  one.at - other.at || Number(one.key > other.key) - Number(one.key < other.key);

/** What a tenant asks to have sent again. The times compare with the records' timestamps. */
export interface RecoveryOrder {
  id: string;
  since?: number | undefined;
  until?: number | undefined;
  includeDelivered?: boolean | undefined;
  /** Leaves out an event that was refused in this many recoveries. */
  refusalLimit?: number | undefined;
}

export interface RecoveryProgress {
  /** It only rises, so it also tells a newer progress from an older. */
  queued: number;
  /** The last event queued. */
  reached: EventPlace | null;
  /** All that was queued up to here has a row. */
  confirmed: EventPlace | null;
}

export const RECOVERY_STATUSES = ['running', 'completed', 'stopped'] as const;

export interface Recovery extends RecoveryProgress {
  id: string;
  since: number;
  until: number;
  includeDelivered: boolean;
  refusalLimit?: number | undefined;
  status: (typeof RECOVERY_STATUSES)[number];
  stoppedReason: string | null;
  startedAt: number;
  endedAt: number | null;
}

export const isRunning = (recovery: Recovery | undefined): recovery is Recovery & { status: 'running' } =>
  recovery?.status === 'running';

/** Never from before the webhook's creation, nor beyond the last event that it can have missed. */
export function startRecovery(
  { id, since = -Infinity, until = Infinity, includeDelivered = false, refusalLimit }: RecoveryOrder,
  { createdAt, liveSince }: { createdAt: number; liveSince: number },
  at: number,
): Recovery {
  return {
    id,
    since: Math.max(since, createdAt),
    until: Math.min(until, Math.max(at, liveSince)),
    includeDelivered,
    refusalLimit,
    status: 'running',
    stoppedReason: null,
    startedAt: at,
    endedAt: null,
    queued: 0,
    reached: null,
    confirmed: null,
  };
}

/** Also one that has stopped: compaction may keep only a page that came after the stop, and must change nothing. */
export const advanceRecovery = (recovery: Recovery, progress: RecoveryProgress): Recovery =>
  progress.queued > recovery.queued ? { ...recovery, ...progress } : recovery;

/** Without a reason, it has completed. */
export const endRecovery = (recovery: Recovery, at: number, stoppedReason: string | null): Recovery =>
  isRunning(recovery)
    ? { ...recovery, status: stoppedReason === null ? 'completed' : 'stopped', stoppedReason, endedAt: at }
    : recovery;

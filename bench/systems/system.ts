import type { BenchEvent } from '../load/events.js';
import type { Stack } from './stack.js';

export const SYSTEM_NAMES = ['mlnd', 'outpost', 'svix'] as const;
export type SystemName = (typeof SYSTEM_NAMES)[number];

export type Codec = 'gzip' | 'snappy' | 'lz4' | 'zstd';

/** How a workload wants the system run and fed. The peers honour only `overHttp`. */
export interface Setup {
  /** One event a request, instead of the system's fastest way in. */
  overHttp?: boolean;
  codec?: Codec;
  onePartition?: boolean;
  dispatchers?: number;
}

/** What an adapter is given to start its system. */
export interface Site {
  stack: Stack;
  databaseUrl: string;
  /** The CA of the receiver's certificate. */
  authorityFile: string;
  receiverPort: number;
  setup: Setup;
}

export interface Peer {
  binary: string;
  /** How many requests it may have in flight. */
  workers: number | undefined;
}

export interface Tenant {
  id: string;
  /** One for each webhook, which wants every event. */
  urls: string[];
  neverPauses: boolean;
}

export interface HistoryQueries {
  /** Selects a row for each successful attempt, with columns that identify its delivery. */
  deliveries: string;
  /** Selects a row for each event, where storing them can lag behind the attempts. */
  events?: string;
}

/** Resolves once the system has accepted the events. */
export type Publish = (events: BenchEvent[]) => Promise<unknown>;

export interface System {
  history: HistoryQueries;
  publish: Publish;
  /** Resolves once the webhooks are in force. */
  subscribe(tenants: Tenant[]): Promise<unknown>;
  startProfile?(): Promise<void>;
  stopProfile?(): Promise<void>;
}

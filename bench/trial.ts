import { Audience, type AudienceSpec } from './load/audience.js';
import { feedFlatOut } from './load/feed.js';
import type { Receiver } from './load/receiver.js';
import type { Figure } from './measure/figures.js';
import type { History } from './measure/history.js';
import { peakMebibytes, readClocks, type Usage, usageBetween } from './measure/usage.js';
import { Mlnd } from './systems/mlnd/mlnd.js';
import type { Stack } from './systems/stack.js';
import type { System } from './systems/system.js';
import { after } from './until.js';

export interface Sizes {
  /** The length of the timed part. */
  seconds: number;
  warmUp: number;
  scale: number;
}

/** What a workload works with: one running system, the receiver, and the clocks. */
export class Trial {
  readonly #audiences: Audience[] = [];

  constructor(
    readonly sizes: Sizes,
    readonly system: System,
    readonly stack: Stack,
    readonly receiver: Receiver,
    private readonly history: History,
  ) {}

  get mlnd(): Mlnd {
    if (this.system instanceof Mlnd) return this.system;
    throw new Error('This workload is for mlnd alone');
  }

  scaled(count: number): number {
    return Math.ceil(count * this.sizes.scale);
  }

  /** Tenants whose webhooks are in force and lead to the receiver. */
  async audience(name: string, spec: AudienceSpec): Promise<Audience> {
    const audience = new Audience(name, spec);
    this.#audiences.push(audience);
    this.receiver.serve(audience);
    await this.system.subscribe(audience.tenants(this.receiver.port));
    return audience;
  }

  async warmUp(audience: Audience, isOver = after(this.sizes.warmUp)): Promise<void> {
    await feedFlatOut(this.system, audience, isOver);
    await this.settle(audience);
  }

  /** Waits until the audience has all its deliveries, and history all that the receiver took. Throws on a loss. */
  async settle(audience: Audience): Promise<void> {
    await audience.drained();
    await this.history.complete(this.#totals(), () => undefined);
    await this.history.verify();
  }

  /** The timed part. With an audience, the clocks stop when history holds its every delivery. */
  async timed(work: () => Promise<unknown>, audience?: Audience): Promise<Usage> {
    const read = () => readClocks(this.stack.processes, this.history.backendPid);
    await this.system.startProfile?.();
    const start = read();
    await work();
    await audience?.drained();
    const end = audience ? await this.history.complete(this.#totals(), read) : read();
    await this.system.stopProfile?.();
    if (audience) await this.history.verify();
    return usageBetween(start, end);
  }

  closingFigures(): Figure[] {
    const peaks = Object.entries(peakMebibytes(this.stack.processes));
    return [
      ...peaks.map(([name, value]): Figure => ({ name: `peak memory, ${name}`, value, unit: 'MiB' })),
      { name: 'repeated deliveries', value: this.#sum(({ repeated }) => repeated), unit: '' },
    ];
  }

  #sum(count: (audience: Audience) => number): number {
    return this.#audiences.reduce((sum, audience) => sum + count(audience), 0);
  }

  readonly #totals = () => ({
    events: this.#sum(({ published }) => published),
    deliveries: this.#sum(({ delivered }) => delivered),
  });
}

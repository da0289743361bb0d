/** Says what is wrong, or nothing when all is well. */
export type Check = () => string | undefined | Promise<string | undefined>;

/** What `/readyz` reports. Each part of a role adds the check that it knows about. */
export class Health {
  readonly #checks = new Map<string, Check>();

  watch(name: string, check: Check): void {
    this.#checks.set(name, check);
  }

  /** Empty when the role is ready. */
  async problems(): Promise<string[]> {
    const findings = await Promise.all(
      [...this.#checks].map(async ([name, check]) => ({ name, problem: await check() })),
    );
    return findings.flatMap(({ name, problem }) => (problem ? [`${name}: ${problem}`] : []));
  }
}

export const readiness = (problems: string[]) =>
  problems.length === 0
    ? { statusCode: 200, body: { status: 'ready', problems } }
    : { statusCode: 503, body: { status: 'not ready', problems } };

import { diskFigures } from '../measure/disk.js';
import { USUAL, type Workload } from './workload.js';

export const rebuild = (name: string, attempts: number): Workload => ({
  name,
  about: `\`mlnd rebuild\` at rest, from its start to its exit, with ${attempts.toLocaleString('en')} attempts`,
  seconds: 0,
  oursOnly: true,
  async run(trial) {
    const audience = await trial.audience('tenant', USUAL);
    await trial.warmUp(audience, () => audience.published >= trial.scaled(attempts));
    const disk = await diskFigures(trial, audience.published);
    const { seconds } = await trial.timed(() => trial.mlnd.roles.run('rebuild'), audience);
    return [
      { name: 'attempts rebuilt', value: audience.delivered / seconds, unit: '/s' },
      { name: 'rebuilt in', value: seconds, unit: 's' },
      ...disk,
    ];
  },
});

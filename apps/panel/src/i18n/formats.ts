const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

const SIZES = [
  ['megabyte', 1e6],
  ['kilobyte', 1e3],
] as const;

/** Numbers and times as a language writes them, in the browser's time zone. */
export function formatsOf(language: string) {
  const numbers = new Intl.NumberFormat(language);
  const distances = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });

  function times(options: Intl.DateTimeFormatOptions) {
    const format = new Intl.DateTimeFormat(language, { hourCycle: 'h23', ...options });
    return (time: string) => format.format(new Date(time));
  }

  return {
    language,
    number: (value: number) => numbers.format(value),
    clock: times({ hour: '2-digit', minute: '2-digit' }),
    day: times({ month: 'short', day: 'numeric' }),
    moment: times({ month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit', second: '2-digit' }),
    relative(time: string, now: number) {
      const seconds = (Date.parse(time) - now) / 1000;
      const [unit, length] = UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? ['second', 1];
      return distances.format(Math.trunc(seconds / length), unit);
    },
    bytes(count: number) {
      const [unit, size] = SIZES.find(([, each]) => count >= each) ?? ['byte', 1];
      return (count / size).toLocaleString(language, {
        style: 'unit',
        unit,
        unitDisplay: 'long',
        maximumFractionDigits: 1,
      });
    },
  };
}

import type { ReactNode } from 'react';

/** Values by their names. One that is empty is left out. */
export const Facts = ({ of }: { of: Record<string, ReactNode> }) => (
  <dl className="facts">
    {Object.entries(of).map(
      ([name, value]) =>
        value && (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);

export const Chips = ({ values }: { values: string[] }) => (
  <span className="chips">
    {values.map((value, index) => (
      <code key={index}>{value}</code>
    ))}
  </span>
);

import type { ReactNode } from 'react';

/** `kind` names the styles that size its columns and rearrange them at phone width. */
export function Table({ kind, columns, children }: { kind: string; columns: string[]; children: ReactNode }) {
  return (
    <table className={`table ${kind}`}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

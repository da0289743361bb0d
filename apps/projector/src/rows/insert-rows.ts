import { Counter } from 'prom-client';
import type { EntityManager, ObjectType } from 'typeorm';
import { binaryArray, type ElementType } from './binary-array.js';

const written = new Counter({
  name: 'mlnd_projector_rows_written_total',
  help: 'Rows handed to Postgres, those that it already had included',
  labelNames: ['table'],
});

/**
 * Inserts any number of rows, with distinct keys, as one array for each column. A row that is there already stays,
 * unless `replaceWhen` holds: a condition on `stored` and `excluded`, which is the new one.
 */
export async function insertRows<Row extends object>(
  manager: EntityManager,
  entity: ObjectType<Row>,
  rows: Row[],
  replaceWhen?: string,
): Promise<void> {
  if (rows.length === 0) return;
  const { tableName, columns, primaryColumns } = manager.dataSource.getMetadata(entity);
  const list = (some: typeof columns, prefix = '') => some.map((each) => prefix + each.databaseName).join();
  const others = columns.filter(({ isPrimary }) => !isPrimary);
  const onConflict = replaceWhen
    ? `UPDATE SET (${list(others)}) = ROW(${list(others, 'excluded.')}) WHERE ${replaceWhen}`
    : 'NOTHING';

  await manager.query(
    `INSERT INTO ${tableName} AS stored (${list(columns)})
     SELECT ${columns.map(({ type }, index) => `unnest($${index + 1}::${type as ElementType}[])`).join()}
     ON CONFLICT (${list(primaryColumns)}) DO ${onConflict}`,
    columns.map(({ type, propertyName }) =>
      binaryArray(
        type as ElementType,
        rows.map((row) => row[propertyName as keyof Row]),
      ),
    ),
  );
  written.inc({ table: tableName }, rows.length);
}

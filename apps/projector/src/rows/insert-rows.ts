import { Counter } from 'prom-client';
import type { EntityManager, EntityMetadata, ObjectType } from 'typeorm';
import { binaryArray, type ElementType } from './binary-array.js';

const written = new Counter({
  name: 'mlnd_projector_rows_written_total',
  help: 'Rows handed to Postgres, those that it already had included',
  labelNames: ['table'],
});

const namesOf = (columns: EntityMetadata['columns'], prefix = '') =>
  columns.map(({ databaseName }) => prefix + databaseName).join();

/**
 * Inserts any number of rows, with distinct keys. A row that is there already stays, unless `replaceWhen` holds:
 * a condition on `stored` and `excluded`, which is the new one.
 */
export async function insertRows<Row extends object>(
  manager: EntityManager,
  entity: ObjectType<Row>,
  rows: Row[],
  replaceWhen?: string,
): Promise<void> {
  const others = manager.dataSource.getMetadata(entity).columns.filter(({ isPrimary }) => !isPrimary);
  const onConflict = replaceWhen
    ? `UPDATE SET (${namesOf(others)}) = ROW(${namesOf(others, 'excluded.')}) WHERE ${replaceWhen}`
    : 'NOTHING';
  await insert(manager, entity, rows, onConflict);
}

/** The same, but a row that is there already gets these assignments. */
export async function mergeRows<Row extends object>(
  manager: EntityManager,
  entity: ObjectType<Row>,
  rows: Row[],
  assignments: string[],
): Promise<void> {
  await insert(manager, entity, rows, `UPDATE SET ${assignments.join()}`);
}

/** Inserts the rows that are not there yet, and gives those. A key may repeat, and is a uuid or ids without dashes. */
export async function insertNewRows<Row extends object>(
  manager: EntityManager,
  entity: ObjectType<Row>,
  rows: Row[],
): Promise<Row[]> {
  const { primaryColumns } = manager.dataSource.getMetadata(entity);
  const returning = `RETURNING concat_ws(',', ${namesOf(primaryColumns)}) AS key`;
  const inserted = await insert<Row, { key: string }>(manager, entity, rows, `NOTHING ${returning}`);
  if (inserted.length === rows.length) return rows;
  const keys = new Set(inserted.map(({ key }) => key.replaceAll('-', '')));
  return rows.filter((row) =>
    keys.delete(primaryColumns.map(({ propertyName }) => row[propertyName as keyof Row]).join()),
  );
}

/** One statement, with one array for each column. */
async function insert<Row extends object, Returned>(
  manager: EntityManager,
  entity: ObjectType<Row>,
  rows: Row[],
  onConflict: string,
): Promise<Returned[]> {
  if (rows.length === 0) return [];
  const { tableName, columns, primaryColumns } = manager.dataSource.getMetadata(entity);
  const returned = await manager.query<Returned[]>(
    `INSERT INTO ${tableName} AS stored (${namesOf(columns)})
     SELECT ${columns.map(({ type }, index) => `unnest($${index + 1}::${type as ElementType}[])`).join()}
     ON CONFLICT (${namesOf(primaryColumns)}) DO ${onConflict}`,
    columns.map(({ type, propertyName }) =>
      binaryArray(
        type as ElementType,
        rows.map((row) => row[propertyName as keyof Row]),
      ),
    ),
  );
  written.inc({ table: tableName }, rows.length);
  return returned;
}

import type { ObjectLiteral, SelectQueryBuilder } from 'typeorm';
import { z } from 'zod';
import { type Page, pageOf, pagingFields } from './paging.js';

/** The paging of a list that is ordered by a time and then by an id of this form. */
export const timedPagingFields = (id: RegExp) => pagingFields(z.tuple([z.int(), z.string().regex(id)]));

export interface TimedPaging {
  limit: number;
  cursor?: [number, string] | undefined;
}

/** One page of a query. With an index that ends in the two columns, a deep page costs what the first does. */
export async function newestFirst<Row extends ObjectLiteral, Item>(
  query: SelectQueryBuilder<Row>,
  columns: [time: keyof Row & string, id: keyof Row & string],
  { limit, cursor }: TimedPaging,
  viewOf: (row: Row) => Item,
): Promise<Page<Item>> {
  const paths = columns.map((column) => `${query.alias}.${column}`);
  if (cursor) query.andWhere(`(${paths.join(', ')}) < (:...cursor)`, { cursor });
  for (const path of paths) query.addOrderBy(path, 'DESC');
  const rows = await query.limit(limit + 1).getMany();
  return pageOf(rows, limit, (row) => columns.map((column): unknown => row[column]), viewOf);
}

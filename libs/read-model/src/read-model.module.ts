import { Health, messageOf, type Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import pTimeout from 'p-timeout';
import { DataSource, type DataSourceOptions } from 'typeorm';
import { type Access, connectDatabase, databaseOptions } from './connect.js';
import * as entities from './entities/index.js';
import { checkTables, ensureTables } from './migrate.js';

/** Offers the `DataSource` and a repository of each entity to every module of a role, and reports in `/readyz`. */
@Module({})
export class ReadModelModule {
  constructor(database: DataSource, health: Health) {
    health.watch('postgres', () =>
      pTimeout(database.query('SELECT FROM checkpoints LIMIT 0'), {
        milliseconds: 2000,
        message: 'no answer',
      }).then(
        () => undefined,
        (error: unknown) => `unusable (${messageOf(error)})`,
      ),
    );
  }

  /** A reader cannot write, and refuses to start without the tables. A writer creates them. */
  static to(access: Access, schema?: string): DynamicModule {
    return {
      module: ReadModelModule,
      global: true,
      imports: [
        TypeOrmModule.forRootAsync({
          inject: [SETTINGS],
          useFactory: (settings: Settings) => ({
            ...databaseOptions(settings, access, schema),
            toRetry: () => false,
          }),
          dataSourceFactory: (options) =>
            connectDatabase(options as DataSourceOptions, access === 'read' ? checkTables : ensureTables),
        }),
        TypeOrmModule.forFeature(Object.values(entities)),
      ],
      exports: [TypeOrmModule],
    };
  }
}

import { KafkaModule } from '@mlnd/kafka/nest';
import { Module } from '@nestjs/common';
import { ProjectionController } from './projection.controller.js';
import { Projection } from './projection.js';

const FACTS_READER = Symbol('FactsReader');
const HISTORY_READER = Symbol('HistoryReader');

/** What feeds the controller. */
export const READERS = [FACTS_READER, HISTORY_READER];

/** All that the live projector and a rebuild share. It has no producer, so it can send nothing. */
@Module({
  imports: [KafkaModule],
  controllers: [ProjectionController],
  providers: [
    Projection,
    { provide: FACTS_READER, inject: [Projection], useFactory: ({ facts }: Projection) => facts.reader },
    {
      provide: HISTORY_READER,
      inject: [Projection],
      useFactory: ({ history }: Projection) => history.reader,
    },
  ],
  exports: [Projection, ...READERS],
})
export class ProjectionModule {}

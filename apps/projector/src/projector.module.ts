import { ReadModelModule } from '@mlnd/read-model';
import type { RoleContext } from '@mlnd/runtime';
import { RuntimeModule } from '@mlnd/runtime/nest';
import { type DynamicModule, Module } from '@nestjs/common';
import { Leadership } from './leadership/leadership.js';
import { LeadershipModule } from './leadership/leadership.module.js';
import { measureLag } from './projection/lag-metric.js';
import { Projection } from './projection/projection.js';
import { ProjectionModule } from './projection/projection.module.js';
import { RecoveryModule } from './recovery/recovery.module.js';
import { RetentionModule } from './retention/retention.module.js';

/** The live projector: the projection, and the duties that a rebuild never loads. */
@Module({ imports: [ProjectionModule, LeadershipModule, RecoveryModule, RetentionModule] })
export class ProjectorModule {
  constructor(leadership: Leadership, projection: Projection) {
    leadership.whileActive((term) => projection.run(term));
    measureLag(projection);
  }

  static of(context: RoleContext): DynamicModule {
    return { module: ProjectorModule, imports: [RuntimeModule.of(context), ReadModelModule.to('write')] };
  }
}

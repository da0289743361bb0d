import { Module } from '@nestjs/common';
import { LeadershipModule } from '../leadership/leadership.module.js';
import { Stored } from './stored.js';
import { Outlet } from './outlet.js';
import { Recoveries } from './recoveries.js';

/** The only part of the projector that writes to Kafka. */
@Module({ imports: [LeadershipModule], providers: [Recoveries, Stored, Outlet] })
export class RecoveryModule {}

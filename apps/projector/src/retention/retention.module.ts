import { Module } from '@nestjs/common';
import { LeadershipModule } from '../leadership/leadership.module.js';
import { Retention } from './retention.js';

@Module({ imports: [LeadershipModule], providers: [Retention] })
export class RetentionModule {}

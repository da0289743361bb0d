import { Module } from '@nestjs/common';
import { Leadership } from './leadership.js';

@Module({ providers: [Leadership], exports: [Leadership] })
export class LeadershipModule {}

import { type DynamicModule, Module } from '@nestjs/common';
import { DownloadLinks } from '../download-links.js';
import { Health } from '../health.js';
import { Keyring } from '../keyring.js';
import type { RoleContext } from '../role.js';
import { required, type Settings } from '../settings.js';

export const SETTINGS = Symbol('Settings');

/** Offers the settings and the health checks to every module of a role. */
@Module({})
export class RuntimeModule {
  static of({ settings, health }: RoleContext): DynamicModule {
    return {
      module: RuntimeModule,
      global: true,
      providers: [
        { provide: SETTINGS, useValue: settings },
        { provide: Health, useValue: health },
      ],
      exports: [SETTINGS, Health],
    };
  }
}

export const keyringProvider = {
  provide: Keyring,
  inject: [SETTINGS],
  useFactory: (settings: Settings) => new Keyring(required(settings, 'MLND_MASTER_KEY')),
};

export const downloadLinksProvider = {
  provide: DownloadLinks,
  inject: [Keyring, SETTINGS],
  useFactory: (keyring: Keyring, settings: Settings) =>
    new DownloadLinks(keyring, required(settings, 'MLND_PUBLIC_URL')),
};

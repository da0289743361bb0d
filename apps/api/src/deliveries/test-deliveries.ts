import { availableTypes, testDeliveryOf, type TestOutcome } from '@mlnd/domain';
import type { Settings } from '@mlnd/runtime';
import { SETTINGS } from '@mlnd/runtime/nest';
import { Inject, Injectable } from '@nestjs/common';
import { RateLimit } from '../access/rate-limit.js';
import type { Receipt } from '../commands/command.schemas.js';
import { Commands } from '../commands/commands.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { sendCommandOf } from './send-command.js';
import { prospectsOf, testEventFor, type TestRequest, type TestResult } from './test-event.js';

@Injectable()
export class TestDeliveries {
  // The burst is enough to try each standard type in one go.
  readonly #limit = new RateLimit('test events', 1, 10);

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly webhooks: Webhooks,
    private readonly commands: Commands,
  ) {}

  async send(tenantId: string, webhookId: string, request: TestRequest): Promise<TestResult | Receipt> {
    const webhook = await this.webhooks.get(tenantId, webhookId);
    const available = availableTypes(this.settings.MLND_ENABLE_EVENT_TYPES);
    const event = testEventFor(webhook, request, available, Date.now());
    this.#limit.admit(tenantId);

    const { delivery, body } = testDeliveryOf(webhookId, event);
    return this.commands.send({
      command: sendCommandOf(webhook, delivery),
      webhook,
      payload: body,
      takesMs: this.settings.MLND_ATTEMPT_TIMEOUT,
      answer: ({ test }) => ({ ...(test as TestOutcome), ...prospectsOf(webhook, event) }),
    });
  }
}

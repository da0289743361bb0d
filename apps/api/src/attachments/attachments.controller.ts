import { DownloadLinks, log, messageOf } from '@mlnd/runtime';
import { Controller, Get, Inject, Param, Res, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Public } from '../access/scope.js';
import { Problem, unavailable } from '../http/problem.js';
import { Refuses } from '../reference/operation.js';
import { ATTACHMENT_STORE, type AttachmentStore } from './attachment-store.js';
import { downloadHeadersOf } from './download-headers.js';

/** A client that stops reading would otherwise hold its file or its connection to S3 for ever. */
const STALLED_AFTER_MS = 120_000;

@Controller('v1/attachments')
export class AttachmentsController {
  constructor(
    private readonly links: DownloadLinks,
    @Inject(ATTACHMENT_STORE) private readonly open: AttachmentStore,
  ) {}

  @Get(':link')
  @Public()
  @ApiOperation({ summary: "Download an attachment: this is a mail's `download_url`" })
  @ApiResponse({ status: 200, description: 'The file', content: { '*/*': {} } })
  @Refuses(403, 'The link has expired or was altered')
  @Refuses(404, 'The file is gone')
  @Refuses(503, 'The store is not answering: try again')
  async downloadAttachment(
    @Param('link', { schema: z.string() }) link: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<StreamableFile> {
    const file = this.links.fileOf(link, Date.now());
    if (!file) throw new Problem(403, 'The link has expired or was altered: read the mail for a new one');

    const opened = await this.open(file.storageKey).catch((error: unknown) => {
      log.warn({ cause: messageOf(error) }, 'Cannot read from MLND_ATTACHMENT_STORE');
      throw unavailable('The attachment store is not answering: try again');
    });
    if (!opened) throw new Problem(404, 'The attachment is not in the store');

    reply.headers(downloadHeadersOf(file)).raw.setTimeout(STALLED_AFTER_MS);
    return new StreamableFile(opened.stream, { length: opened.size });
  }
}

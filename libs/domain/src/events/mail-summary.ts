const MAX_SHOWN_LENGTH = 300;

/** What a list shows of an inbound mail, so that it need not read the mail. */
export interface MailSummary {
  from: string | null;
  subject: string | null;
  attachmentCount: number;
}

export interface MailHeading {
  from?: string;
  subject?: string;
  attachments?: unknown[];
}

const shown = (text: string | undefined) => text?.slice(0, MAX_SHOWN_LENGTH) ?? null;

export const summaryOf = ({ from, subject, attachments }: MailHeading): MailSummary => ({
  from: shown(from),
  subject: shown(subject),
  attachmentCount: attachments?.length ?? 0,
});

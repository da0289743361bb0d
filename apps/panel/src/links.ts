// A message id is any text, `..` and `%2F` included, so it travels in the query.
export const toMessage = (id: string) => `/messages?${new URLSearchParams({ id })}`;
export const toMail = (id: string) => `/inbound/mail?${new URLSearchParams({ id })}`;

export const toWebhook = (id: string) => `/webhooks/${id}`;
export const toAttempt = (webhookId: string, publicId: string) =>
  `${toWebhook(webhookId)}/attempts/${publicId}`;
export const toDelivery = (webhookId: string, eventId: string) =>
  `${toWebhook(webhookId)}?eventId=${eventId}`;

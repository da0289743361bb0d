import { Link } from 'react-router';
import type { Attempt } from '../api/types.js';
import { toMail, toMessage } from '../links.js';

export const MessageLink = ({ type, id }: { type: Attempt['eventType']; id: string }) => (
  <Link className="above" to={type === 'inbound.received' ? toMail(id) : toMessage(id)}>
    <code>{id}</code>
  </Link>
);

import { prototypeOf } from './internals.js';

interface Connection {
  connecting?: Promise<boolean>;
  connect: (this: Connection) => Promise<boolean>;
}

/**
 * Has requests that find a connection closed wait for one socket. kafkajs opens one for each and keeps only the last,
 * so the others are never closed, and keep the process alive.
 */
export function connectOnceAtATime(): void {
  const connection = prototypeOf<Connection>('network/connection');
  const { connect } = connection;
  connection.connect = function () {
    return (this.connecting ??= connect.call(this).finally(() => (this.connecting = undefined)));
  };
}

import { useMutation } from '@tanstack/react-query';
import { ApiError, isPassing } from './api-error.js';
import { api, bodyOf, byId } from './client.js';
import { queryClient } from './query-client.js';

const POLL_MS = 1000;
const REJECTION_STATUS = { invalid: 400, not_found: 404, conflict: 409 };

/** Waits until a stored command is in force, and throws if it was rejected. */
export async function applied(commandId: string) {
  for (;;) {
    const command = await bodyOf(api.GET('/v1/commands/{id}', byId(commandId))).catch((error: unknown) => {
      if (!isPassing(error)) throw error;
    });
    if (command?.status === 'applied') return command;
    if (command?.rejection) {
      const { code, message, field } = command.rejection;
      throw new ApiError(REJECTION_STATUS[code], message, field);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** The body of a change's answer, once the change is in force: a 202 says only that it is stored. */
export async function confirmed<Body>(answer: Promise<{ data?: Body }>): Promise<Body> {
  const body = await bodyOf(answer);
  if (body instanceof Object && 'commandId' in body) await applied(String(body.commandId));
  return body;
}

/** A mutation after which whatever is on the screen is read again. */
export const useChange = <Result, Input = void>(change: (input: Input) => Promise<Result>) =>
  useMutation({ mutationFn: change, onSettled: () => void queryClient.invalidateQueries() });

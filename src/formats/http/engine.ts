import { stemOf } from '../../support/paths.js';
import type { Format } from '../format.js';
import { loading } from '../hosts/held.js';
import { matchedBy } from '../hosts/hosted.js';
import { compareWebhooks } from './compare.js';
import { excerpterFor } from './excerpt.js';
import { readWebhooks, type Webhook } from './webhooks.js';

/** A webhook's key is not sent, so its spelling is free. */
const lettersOf = ({ name }: Webhook): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

export const webhookEngine: Format<Webhook> = {
  load: loading(readWebhooks),
  mentions: ({ path }) => [stemOf(path)],
  compare: compareWebhooks,
  excerpter: excerpterFor,
  // Many webhooks share a body, so a body says nothing of which one is which.
  match: (before, after) =>
    matchedBy(before, after, [
      ({ path, address, method }) => [path, address, method],
      ({ path, address }) => [path, address],
      ({ path, name }) => [path, name],
      ({ path, operationId }) => [path, operationId],
      (each) => [each.path, lettersOf(each)],
      ({ scope, name }) => [scope, name],
      ({ name }) => [name],
    ]),
};

// A producer on the loopback GitHub, and a consumer whose copy cannot read a wider `total`.
import { Project } from '../support/github/project.js';
import { TOKENS } from '../support/github/state.js';
import { POLICY } from '../support/product.js';
import { avro, field, order } from '../support/schemas.js';

export const SIGNED_IN = { inputs: { 'repositories-token': TOKENS.reader.text } };
export const WIDER = order(field('total', 'long'));
export const COPY = 'src/main/avro/Invoicing.avsc';
export const BILLING = { [COPY]: avro('OrderPlaced', [field('orderId'), field('total', 'int')]) };

export const startProducer = (policy) => Project.start({ [POLICY]: policy, ...order(field('total', 'int')) });

/** git's requests for any repository but the one being checked. */
export const toOthers = (requests) => requests.filter(({ repository }) => repository !== 'acme/shop');

/** What the findings say of the repositories that could not be read. */
export const uncheckedIn = ({ findings }) =>
  findings.flatMap(({ rule, message, fix }) => (rule === 'repository-unchecked' ? `${message} ${fix}` : [])).join('\n');

/** Whether the copy was found and tried. */
export const namesCopy = (report) => JSON.stringify(report).includes(COPY);

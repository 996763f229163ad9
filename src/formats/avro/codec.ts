import { messageOf } from '../../support/errors.js';
import { code } from '../../support/words.js';
import type { Codec, Decoded } from '../format.js';
import { Budget, OverBudget, STEPS } from './budget.js';
import type { Type } from './model.js';
import { sampleMakers } from './samples.js';
import { fit } from './values.js';
import { transmit } from './wire.js';

export function codecOf(type: Type): Codec {
  return new AvroCodec(type);
}

class AvroCodec implements Codec {
  constructor(private readonly type: Type) {}

  decode(message: unknown): Decoded {
    return this.read(message, this);
  }

  read(message: unknown, writer: Codec): Decoded {
    if (!(writer instanceof AvroCodec)) return { problem: 'it was not written as Avro' };
    return attempt(() => {
      const fitted = fit(writer.type, message, 'message');
      if (fitted.misfit === undefined) return this.receive(fitted.value, writer.type, new Budget(STEPS.messages));
      return { problem: `${fitted.path.length > 0 ? code(fitted.path.join('.')) : 'the message'} ${fitted.misfit()}` };
    });
  }

  samples(): unknown[] {
    const budget = new Budget(STEPS.messages);
    const values = sampleMakers(this.type, budget).flatMap((make) => {
      const decoded = attempt(() => this.receive(make(), this.type, budget));
      return 'value' in decoded ? [decoded.value] : [];
    });
    return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
  }

  private receive(value: unknown, writer: Type, budget: Budget): Decoded {
    if (value === undefined) return { problem: 'the schema allows no such message' };
    const result = transmit(writer, value, this.type, budget);
    return 'refusal' in result ? { problem: result.refusal } : result;
  }
}

function attempt(work: () => Decoded): Decoded {
  try {
    return work();
  } catch (error) {
    return { problem: error instanceof OverBudget ? `reading it takes more than ${error.message}` : messageOf(error) };
  }
}

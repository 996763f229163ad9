import { messageOf } from '../../support/errors.js';
import { code } from '../../support/words.js';
import type { Codec, Decoded } from '../format.js';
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
      if (fitted.misfit === undefined) return this.receive(fitted.value, writer.type);
      return { problem: `${fitted.path.length > 0 ? code(fitted.path.join('.')) : 'the message'} ${fitted.misfit}` };
    });
  }

  samples(): unknown[] {
    const values = sampleMakers(this.type).flatMap((make) => {
      const decoded = attempt(() => this.receive(make(), this.type));
      return 'value' in decoded ? [decoded.value] : [];
    });
    return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
  }

  private receive(value: unknown, writer: Type): Decoded {
    if (value === undefined) return { problem: 'the schema allows no such message' };
    const result = transmit(writer, value, this.type);
    return 'refusal' in result ? { problem: result.refusal } : result;
  }
}

function attempt(work: () => Decoded): Decoded {
  try {
    return work();
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

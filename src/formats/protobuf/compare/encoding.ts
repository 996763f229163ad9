// The small print of the encoding: every declared value still reads.
import { code } from '../../../support/words.js';
import { type Enum, isScalar, type ProtoField, type Root, shortName } from '../model/types.js';
import { about, COMPATIBLE, type Difference, mention, type Sides } from './difference.js';

export function fieldEncodingChange({ before, after }: Sides<ProtoField>): Difference | undefined {
  if (before.type.kind === 'opaque' || after.type.kind === 'opaque') return undefined;
  const checks =
    before.checksUtf8 !== after.checksUtf8 && (isScalar(after.type, 'string') || after.key?.name === 'string');
  const what = checks ? `${after.checksUtf8 ? 'began' : 'ceased'} to be checked as UTF-8` : layoutWords(before, after);
  if (!what) return undefined;
  return (
    syntaxChange({ before: before.owner, after: after.owner }) ?? {
      rule: checks ? 'utf8-check-changed' : 'encoding-changed',
      ...about(after),
      facts: { what },
      message: `Field ${mention(after)} ${what}.`,
      fix: checks
        ? 'Keep the setting, or make sure that no producer writes or ever wrote anything but UTF-8.'
        : undefined,
      ...COMPATIBLE,
    }
  );
}

function layoutWords(before: ProtoField, after: ProtoField): string | undefined {
  if (before.packed !== after.packed) return after.packed ? 'became packed' : 'stopped being packed';
  // A move to or from a oneof or `required` is told by itself.
  if (before.presence === after.presence || before.declaration.oneof !== after.declaration.oneof) return undefined;
  if (before.presence === 'required' || after.presence === 'required') return undefined;
  return `${after.presence === 'explicit' ? 'began to tell' : 'stopped telling'} a zero value from no value`;
}

export function enumEncodingChange(enums: Sides<Enum>): Difference | undefined {
  const { name, closed, unit, declaration } = enums.after;
  if (enums.before.closed === closed) return undefined;
  const what = closed ? 'closed, and drops' : 'open, and keeps';
  return (
    syntaxChange(enums) ?? {
      rule: 'encoding-changed',
      origin: name,
      at: unit.locate(declaration.start),
      facts: { closed },
      message: `Enum ${code(shortName(enums.after))} became ${what} numbers that it does not know.`,
      ...COMPATIBLE,
    }
  );
}

/** Another syntax changes many fields at once and none of them visibly, which is one change. */
function syntaxChange({ before, after }: Sides<Root>): Difference | undefined {
  const [from, to] = [before.unit.file.syntax, after.unit.file.syntax];
  if (from === to) return undefined;
  return {
    rule: 'syntax-changed',
    origin: after.unit.file.package,
    facts: { from, to },
    at: after.unit.locate(after.unit.file.syntaxStart),
    message: `The syntax changed from ${from} to ${to}, and with it the presence, packing or checking of fields.`,
    fix: to.startsWith('edition')
      ? `Set the ${code('features')} that keep the behaviour of ${from}, or check that consumers do not rely on it.`
      : `Keep ${from}, or check that consumers do not rely on its behaviour.`,
    ...COMPATIBLE,
  };
}

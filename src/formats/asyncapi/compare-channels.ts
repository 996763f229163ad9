import { cached } from '../../support/collections.js';
import { code, fromTo, listed } from '../../support/words.js';
import { shapeOf } from '../addresses.js';
import type { Change } from '../format.js';
import { migrations } from '../migrations.js';
import { BREAKS_BOTH, READABLE, restated, UNDECIDED } from './changes.js';
import { type Alignment, align } from './match.js';
import { type Channel, type Message, onlyReceives, type Parameter } from './model.js';

export function compareChannels(before: Channel, after: Channel): Change[] {
  const alignment = align(before.application, after.application);
  // `orders.v2` beside `orders.v1` is another channel, not an edit.
  if (alignment.channels.get(before) !== after || before.opaque || after.opaque) return [];
  const moved = addressChanges(before, after);
  if (moved.length > 0) return moved;
  return [
    ...before.parameters.flatMap((old, index) => parameterChanges(old, after.parameters[index] ?? old, after)),
    ...newcomers(before, after, alignment),
    ...droppedTopicSettings(before, after),
  ];
}

/** A channel's events give these too, so that the one finding lists them and their consumers. */
export function addressChanges(before: Channel, after: Channel): Change[] {
  if (before.opaque || after.opaque) return [];
  const fix = onlyReceives(before.placements)
    ? 'Receive on both addresses until the old one is drained, then take the old channel out.'
    : `Keep the old channel beside the new one. ${migrations.newTopic()}`;
  const [from, to] = [before.name, after.name];
  if (shapeOf(from) === shapeOf(to)) {
    return restated(before.routing, after.routing).map(({ setting, from: old, to: next }) => ({
      rule: 'channel-address-changed',
      origin: `channel ${from} ${setting}`,
      facts: { setting, from: old, to: next.value },
      at: next.locate(),
      message: `The ${code(setting)} binding of channel ${code(to)} changed ${fromTo(old, next.value)}.`,
      fix,
      ...BREAKS_BOTH,
    }));
  }
  if (before.addressing === 'dynamic') return [];
  const common = { origin: `channel ${from}`, facts: { from, to }, at: after.locateAddress() };
  if (before.addressing === 'stated' && after.addressing === 'stated') {
    const message = `The address of channel ${code(from)} changed to ${code(to)}.`;
    return [{ ...common, rule: 'channel-address-changed', message, fix, ...BREAKS_BOTH }];
  }
  const side = before.addressing === 'stated' ? 'new' : 'old';
  return [
    {
      ...common,
      rule: 'change-undecided',
      message: `Channel ${code(from)} became ${code(to)}; the ${side} version gives no address, so whether its messages moved is unknown.`,
      fix: 'Give the channel its `address`, and have it reviewed that the messages stay where they were.',
      ...UNDECIDED,
    },
  ];
}

function parameterChanges(before: Parameter, after: Parameter, channel: Channel): Change[] {
  const change = (edit: string, facts: Change['facts'], more: Partial<Change> = {}): Change => ({
    rule: 'channel-parameter-changed',
    // One parameter is often a component that many channels use.
    origin: `parameter ${after.name}`,
    facts: { parameter: after.name, ...facts },
    at: after.locate(),
    message: `Parameter ${code(after.name)} of channel ${code(channel.name)} ${edit}.`,
    fix: 'Keep the parameter as it was until nobody uses the addresses that it gave.',
    ...UNDECIDED,
    ...more,
  });
  const changes = restated(before.settings, after.settings).map(({ setting, from, to }) =>
    change(`changed its ${setting} ${fromTo(from, to.value)}`, { setting, from, to: to.value }),
  );
  if (!after.values || onlyReceives(channel.placements)) return changes;
  const kept = new Set(after.values);
  const lost = before.values?.filter((value) => !kept.has(value));
  if (!lost)
    return [...changes, change(`was limited to ${listed(after.values.map(code))}`, { only: after.values.join() })];
  if (lost.length === 0) return changes;
  return [...changes, change(`lost ${listed(lost.map(code))}`, { lost: lost.sort().join() }, BREAKS_BOTH)];
}

const moversByAlignment = new WeakMap<Alignment, Set<Message>>();

/** The events that the application starts to send where it already had readers. One that moved here is told as moved. */
function newcomers(before: Channel, after: Channel, alignment: Alignment): Change[] {
  if (!before.placements.some(({ sends }) => sends)) return [];
  const { placements, messages } = alignment;
  const movers = cached(moversByAlignment, alignment, () => {
    const moved = Array.from(messages).filter(([old]) => old.placements.some((each) => !placements.has(each)));
    return new Set(moved.map(([, next]) => next));
  });
  const known = new Set(before.placements.map((old) => placements.get(old)));
  return after.placements
    .filter((placement) => placement.sends && !known.has(placement) && !movers.has(placement.message))
    .map(({ message, definition }) => ({
      rule: 'event-added-to-channel',
      origin: `channel ${after.name}`,
      facts: { event: message.name },
      addedEvent: message.name,
      at: definition.locate(),
      message: `Event ${code(message.name)} was added to channel ${code(after.name)}, which others already read.`,
      fix: 'Check that every consumer of the channel skips event types that it does not know, or give the event a channel of its own.',
      ...READABLE,
    }));
}

function droppedTopicSettings(before: Channel, after: Channel): Change[] {
  if (!before.definesTopic || after.definesTopic || onlyReceives(after.placements)) return [];
  return [
    {
      rule: 'topic-setting-unknown',
      origin: `channel ${after.name} binding`,
      facts: { binding: 'removed' },
      at: after.locate(),
      message: `The Kafka binding of channel ${code(after.name)} no longer gives the topic's settings, so they are unknown.`,
      fix: 'Keep the settings in the binding, or have it reviewed that the topic itself stays as it is.',
      ...UNDECIDED,
    },
  ];
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findingsOf, rulesOf, rulesOfEdit } from './support.js';

const template = `Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage: { Type: String, Default: blue }
  Hours: { Type: Number, Default: 168 }
  Memory: { Type: Number, Default: 512 }
Mappings:
  Sizes:
    blue: { Keep: 72, Memory: 640 }
Conditions:
  IsBig: !Equals [!Ref Stage, green]
Resources:
  Clicks:
    Type: AWS::Kinesis::Stream
    Properties:
      Name: !Sub \${Stage}-clicks
      RetentionPeriodHours: !Ref Hours
      ShardCount: 4
  Views:
    Type: AWS::Kinesis::Stream
    Properties:
      Name: !Join ["-", [!Ref "AWS::StackName", views]]
      RetentionPeriodHours: !FindInMap [Sizes, !Ref Stage, Keep]
  Audit:
    Type: AWS::SNS::Topic
    Condition: IsBig
  Orders:
    Type: AWS::SNS::Topic
    Properties:
      TopicName: orders
`;
const files = { 'template.yaml': template };

for (const [from, to, expected] of [
  ['-clicks', '-taps', ['renamed name']],
  [', views]', ', looks]', ['renamed name']],
  ['Default: 168', 'Default: 24', ['setting-unknown retention']],
  ['Keep: 72', 'Keep: 24', ['setting-unknown retention']],
  ['green', 'red', ['setting-unknown condition']],
  ['    Condition: IsBig\n', '', []],
  ['  Orders:\n', '  Orders:\n    Condition: IsBig\n', ['setting-unknown condition']],
  ['Default: 512', 'Default: 128', []],
  ['Memory: 640', 'Memory: 128', []],
  ['ShardCount: 4', 'ShardCount: 1', []],
  ['!Ref Hours', '168', []],
  [`!Sub \${Stage}-clicks`, '{ "Fn::Join": ["-", [{ Ref: Stage }, clicks]] }', []],
  ['  Orders:', '  Sales:', ['recreated owner']],
  ['  Audit:', '  Trail:', ['definition-added', 'removed']],
  ['TopicName: orders', 'DisplayName: orders', ['renamed name']],
  ['TopicName: orders', 'TopicName: !Ref AWS::NoValue', ['renamed name']],
  ['ShardCount: 4', 'ShardCount: [4', ['file-invalid']],
]) {
  test(`CloudFormation: ${from.trim()} to ${to.trim() || 'nothing'}`, async () => {
    assert.deepEqual(await rulesOfEdit(files, from, to), expected);
  });
}

const stack = (resources) => JSON.stringify({ Resources: resources }, null, 1);
const orders = { Type: 'AWS::SNS::Topic', Properties: { TopicName: 'orders' } };

test('a template may move, and a resource may go to another only once it is retained', async () => {
  const before = { 'a.json': stack({ Orders: orders }) };
  assert.deepEqual(await rulesOf(before, { 'a.json': null, 'infra/b.template': before['a.json'] }), []);
  const after = { 'a.json': stack({}), 'b.json': before['a.json'] };
  const [{ rule, fix }] = await findingsOf(before, after);
  assert.equal(rule, 'topic-owner-changed');
  assert.match(fix, /`DeletionPolicy: Retain` on the old resource/);
  assert.deepEqual(await rulesOf({ 'a.json': stack({ Orders: { ...orders, DeletionPolicy: 'Retain' } }) }, after), []);
});

test('generated names are another topic in each template', async () => {
  const unnamed = stack({ Topic: { Type: 'AWS::SNS::Topic' } });
  assert.deepEqual(await rulesOf({ 'a.json': unnamed, 'b.json': unnamed }, { 'b.json': null }), ['removed']);
});

test("a Base64 configuration, and the Serverless Framework's variables", async () => {
  const msk = (policy) => ({
    'a.json': stack({
      T: {
        Type: 'AWS::MSK::Topic',
        Properties: { TopicName: 'a', Configs: btoa(`segment.ms=1\ncleanup.policy=${policy}`) },
      },
    }),
  });
  assert.deepEqual(await rulesOf(msk('compact,delete'), msk('compact')), ['cleanup-changed cleanupPolicy']);
  const serverless = {
    'serverless.yml': `service: shop
custom: { hours: 48, memory: 512, loop: "\${self:custom.loop}" }
resources:
  Resources:
    Clicks:
      Type: AWS::Kinesis::Stream
      Properties:
        Name: \${self:service}-\${opt:stage, 'dev'}-clicks\${self:custom.loop}
        RetentionPeriodHours: \${self:custom.hours}
`,
  };
  assert.deepEqual(await rulesOfEdit(serverless, '-clicks', '-taps'), ['renamed name']);
  assert.deepEqual(await rulesOfEdit(serverless, 'shop', 'store'), ['setting-unknown name']);
  assert.deepEqual(await rulesOfEdit(serverless, '48', '24'), ['setting-unknown retention']);
  assert.deepEqual(await rulesOfEdit(serverless, '512', '128'), []);
});

test('a loop makes a topic for each item', async () => {
  const loop = (list) => ({
    't.yaml': `Parameters: { Names: { Type: CommaDelimitedList, Default: "a,b" } }
Resources:
  Fn::ForEach::Topics:
    - Name
    - ${list}
    - Topic\${Name}:
        Type: AWS::SNS::Topic
        Properties: { TopicName: !Ref Name }
`,
  });
  assert.deepEqual(await rulesOf(loop('[a, b]'), loop('[c, b, a]')), ['definition-added']);
  assert.equal((await findingsOf(loop('[a, b]'), loop('[a]')))[0].message, 'SNS topic `b` was removed.');
  assert.deepEqual(await rulesOfEdit(loop('!Ref Names'), 'a,b', 'a'), ['setting-unknown condition']);
});

test('a name that doubles at each level is past the limit', async () => {
  const doubled = Array.from({ length: 60 }).reduce((a) => ({ 'Fn::Sub': [`\${a}\${a}`, { a }] }), 'x');
  const topic = { Type: 'AWS::SNS::Topic', Properties: { TopicName: doubled } };
  assert.deepEqual(await rulesOf({}, { 'a.json': stack({ topic }) }), ['limit-exceeded']);
});

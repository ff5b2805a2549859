import { flowsIn, test } from 'heal-sdk/playwright';

for (const flow of flowsIn('flows')) {
  test(flow.title, flow.details, ({ heal }) => heal.run(flow));
}

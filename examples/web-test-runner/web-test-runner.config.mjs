import { flowTests } from 'heal-sdk/web-test-runner';

// `app` is a folder, or an address such as http://localhost:3000.
export default flowTests({ app: 'app', flows: 'flows' });

import { startTestRunner } from '@web/test-runner';

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

function countSession({ testResults, passed }) {
  const tests = testsIn(testResults);
  const skipped = tests.filter((test) => test.skipped).length;
  const failed = tests.filter((test) => !test.passed && !test.skipped).length;
  // A file can fail with no failed test, as when it does not load.
  return { passed: tests.length - skipped - failed, failed: passed ? failed : Math.max(failed, 1), skipped };
}

/** Runs these files in web-test-runner, and gives the counts of each. */
export async function runBrowserSuite(files) {
  const runner = await startTestRunner({ argv: files, autoExitProcess: false });
  if (!runner) return [{ failed: files.length }];

  const passed = await new Promise((resolve) => runner.on('stopped', resolve));
  const counts = [...runner.sessions.all()].map(countSession);
  return passed || counts.some(({ failed }) => failed > 0) ? counts : [...counts, { failed: 1 }];
}

export default {
  fullyParallel: true,
  reporter: [['list'], ['heal-sdk/playwright/reporter']],
  use: {
    baseURL: process.env.HEAL_BASE_URL ?? 'http://localhost:3000',
    launchOptions: { executablePath: process.env.CHROME_PATH },
  },
};

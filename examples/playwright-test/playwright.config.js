export default {
  fullyParallel: true,
  use: {
    baseURL: process.env.HEAL_BASE_URL ?? 'http://localhost:3000',
    launchOptions: { executablePath: process.env.CHROME_PATH },
  },
};

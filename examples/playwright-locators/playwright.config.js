export default {
  use: {
    healLocators: true,
    launchOptions: { executablePath: process.env.CHROME_PATH },
  },
};

import open from 'open';

/** Shows the URL in the user's browser. Does nothing in CI, over SSH, without a screen, or with BROWSER=none. */
export async function openInBrowser(url: string): Promise<void> {
  const { BROWSER, CI, SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const hasScreen = process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
  if (!hasScreen || CI || SSH_CONNECTION || BROWSER === 'none') return;

  try {
    await open(url);
  } catch {
    console.log(`Could not open a browser. Open ${url} yourself.`);
  }
}

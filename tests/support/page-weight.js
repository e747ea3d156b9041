/** The bodies, as sent, of all that a stranger's browser fetches until the game can be played. */
export async function pageWeight(browser, address) {
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(address, { waitUntil: "networkidle" });
  await page.locator(".stage canvas").waitFor();
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  await page.close();
  const bytes = sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
  return { bytes, requests: requests.length };
}

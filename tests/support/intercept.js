/**
 * Gives a switch whose `handle`, while it is set, takes the page's requests to `url`. The page is
 * loaded again, because a route that is added to an open page can miss its next request.
 */
export async function intercept(page, url) {
  const tap = { handle: null };
  await page.route(url, (route) => (tap.handle ? tap.handle(route) : route.continue()));
  await page.reload();
  return tap;
}

import { fetchGame } from "../connection/api.js";
import { openGame } from "../play/play-page.js";

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id, query) {
  const info = await fetchGame(id);
  const [tournament, warmUp] = [query.get("tournament"), query.get("warmup")];
  const onDevice = query.get("on") === "device";
  if (tournament) {
    const { openInTournament } = await import("../play/tournament/page.js");
    return openInTournament(info, tournament, query.get("preset"), onDevice);
  }
  if (onDevice) return (await import("../device/page.js")).openOnDevice(info, query);
  if (!warmUp) return openGame(info, query);
  const { warmUpBanner } = await import("../play/tournament/warm-up.js");
  return openGame(info, query, {
    warmUp: (request) => ({ id: warmUp, banner: warmUpBanner(warmUp, request) }),
  });
}

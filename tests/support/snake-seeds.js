import { execFileSync } from "node:child_process";
import { BINARY } from "./server.js";

/** The address of a practice run that, with no steering, eats on its third move and never again. */
export function straightMealUrl(config) {
  const settings = Object.entries(config).map(([key, value]) => `${key}=${value}`);
  const args = ["play", "snake", ...settings.flatMap((setting) => ["--set", setting])];
  const seeds = Array.from({ length: 1000 }, (_, index) => `meal${index}`);
  const input = seeds.map((seed) => `{"reset":"${seed}"}\n{"wait":60000}\n`).join("");
  const output = execFileSync(BINARY, args, { input, encoding: "utf8", maxBuffer: Infinity });
  const [, ...lines] = output.trim().split("\n");

  const seed = seeds.find((_, index) => {
    const [start, end] = lines.slice(2 * index, 2 * index + 2).map((line) => JSON.parse(line).view);
    const [x, y] = start.body[0];
    return start.food[0] === x + 3 && start.food[1] === y && end.score === 1;
  });
  if (!seed) throw new Error("no seed puts one food three cells ahead");
  return `/play/snake?seed=${seed}&${settings.map((each) => `set.${each}`).join("&")}`;
}

// Part of http.test.js: joining a tournament, and what its organiser does to entrants.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { byScore, useArcade } from "../support/checked-tournaments.js";
import { ADMIN_TOKEN } from "../support/checked-traffic.js";

const namesIn = ({ entrants }) => entrants.map(({ name }) => name);

export function describeEntry() {
  describe("entry to a tournament", () => {
    const arcade = useArcade();
    const { organise, signUp } = arcade;

    async function turnAway(event, code, body, account) {
      const { token } = await signUp(account);
      await event.refused(code, "POST join", { token, body });
    }

    it("takes a nickname, or says why not", async () => {
      const event = await organise(byScore({ cap: 2, bots: false }));
      const { token } = await event.enter("Ada");
      assert.equal((await event.ok("POST join", { token })).me.name, "Ada");
      await event.invalid("bad_request", "POST join", { token, body: { name: 7 } });
      await turnAway(event, "name_taken", { name: "ADA" });
      await turnAway(event, "bad_name", { name: "a".repeat(25) });
      await turnAway(event, "no_bots", {}, { bot: true });
      const banned = await signUp();
      await arcade.ban(banned);
      await event.refused("banned", "POST join", banned);

      await event.enter("Bo");
      await turnAway(event, "tournament_full");
      assert.equal((await event.ok("POST leave", { token })).me, null);
      await event.refused("not_entered", "POST leave", { token });
      await event.order("PATCH", { locked: true });
      await turnAway(event, "entry_closed");
    });

    it("holds on to a player of a public tournament who has used an attempt", async () => {
      const event = await organise(byScore({ visibility: "public", play: "submitted" }));
      const ada = await event.enter("Ada");
      await event.takeTicket(ada);
      await event.refused("wrong_state", "POST leave", ada);
    });

    it("takes names from a roster", async () => {
      const event = await organise(byScore({ roster: ["Ada", "Bo"], cap: 3 }));
      const ada = await event.enter("ada");
      await turnAway(event, "name_taken", { name: "Ada" });
      await turnAway(event, "not_on_roster", { name: "Cy" });
      await event.cannotOrder("name_taken", "POST entrants", { names: ["Bo"] });
      await event.order("POST entrants", { names: ["Cy"] });
      await event.cannotOrder("tournament_full", "POST entrants", { names: ["Di"] });
      await event.enter("Cy");

      assert.equal((await event.order(`POST entrants/${ada.id}/release`)).claimed, false);
      await turnAway(event, "wrong_code", { rejoin: ada.rejoin });
      assert.equal((await event.enter("Ada")).id, ada.id);

      const plain = await organise(byScore());
      await plain.cannotOrder("wrong_state", "POST entrants", { names: ["Ada"] });
    });

    it("moves to another account by a code that only its owner and organisers see", async () => {
      const event = await organise(byScore());
      const [ada, bo] = [await event.enter("Ada"), await event.enter("Bo")];
      for (const token of [undefined, bo.token, ada.token, event.organiser, ADMIN_TOKEN]) {
        const entrant = await event.ok(`GET entrants/${ada.id}`, { token });
        assert.equal(entrant.rejoin, token && token !== bo.token ? ada.rejoin : undefined);
        assert.deepEqual((await event.ok("GET entrants", { token })).entrants[0], entrant);
      }

      await event.order("PATCH", { locked: true });
      const { token } = await signUp();
      const { me } = await event.ok("POST join", { token, body: { rejoin: ada.rejoin } });
      assert.equal(me.id, ada.id);
      assert.equal((await event.ok("GET", ada)).me, null);
    });

    it("is listed in pages, and by name", async () => {
      const event = await organise(byScore({ roster: ["Ada", "Bo", "Adam"] }));
      const first = await event.ok("GET entrants?limit=2");
      assert.deepEqual(namesIn(first), ["Ada", "Bo"]);
      assert.deepEqual(namesIn(await event.ok(`GET entrants?cursor=${first.next}`)), ["Adam"]);
      assert.deepEqual(namesIn(await event.ok("GET entrants?name=ADA")), ["Ada", "Adam"]);
      await event.invalid("bad_request", "GET entrants?limit=0");
      await event.refused("unknown_entrant", "GET entrants/none");
    });

    it("keeps an open attempt for its entrant, until the organiser ends it", async (t) => {
      const event = await organise(byScore({ games: [{ game: "2048" }] }));
      const ada = await event.enter("Ada");
      const socket = await arcade.connect(t);
      const { run } = await socket.ask(event.start(ada), "started");
      const { token } = await signUp();
      await arcade.http.refused("not_your_run", `POST runs/${run}/resume`, { token });
      await event.ok("POST join", { token, body: { rejoin: ada.rejoin } });
      const seat = await arcade.http.ok(`POST runs/${run}/resume`, { token });
      const phone = await arcade.connect(t);
      await phone.ask({ type: "resume", ...seat }, "resumed");
      await phone.ask({ type: "input", seq: 1, act: ["left"] }, "frame");

      await event.order(`POST entrants/${ada.id}/end`);
      assert.equal((await phone.until("ended")).reason, "quit");
      await event.cannotOrder("unknown_entrant", "POST entrants/none/end");
      await event.order(`POST entrants/${ada.id}/grant`);
      assert.deepEqual((await event.order(`POST entrants/${ada.id}/revoke`)).granted, [0]);
    });

    it("finds a used ticket by its seed, for its own player alone", async () => {
      const event = await organise(byScore({ play: "submitted" }));
      const ada = await event.enter("Ada");
      const { run } = await event.submit(ada);
      const route = `GET tickets?seed=${(await arcade.http.ok(`GET runs/${run}`)).seed}`;
      assert.equal((await arcade.http.ok(route, ada)).tickets[0].run, run);
      assert.deepEqual((await arcade.http.ok(route, await signUp())).tickets, []);
      await arcade.http.invalid("bad_request", "GET tickets?seed=x", ada);
    });

    it("is the organiser's to rename, disqualify and remove", async () => {
      const event = await organise(byScore());
      const { id } = await event.enter("Mallory");
      await event.enter("Bo");
      const to = (action) => `POST entrants/${id}/${action}`;

      assert.equal((await event.order(to("rename"), { name: "Mal" })).name, "Mal");
      assert.notEqual((await event.order(to("rename"))).name, "Mal");
      await event.cannotOrder("name_taken", to("rename"), { name: "bo" });
      await event.cannotOrder("bad_name", to("rename"), { name: "a".repeat(25) });

      const { status, reason } = await event.order(to("disqualify"), { reason: "Had help" });
      assert.deepEqual([status, reason], ["disqualified", "Had help"]);
      assert.equal((await event.order(to("reinstate"))).status, "in");
      assert.equal((await event.order(to("remove"), { reason: "Rude" })).status, "removed");
      assert.deepEqual(namesIn(await event.ok("GET entrants")), ["Bo"]);
      for (const action of [
        "rename",
        "grant",
        "revoke",
        "disqualify",
        "reinstate",
        "remove",
        "release",
      ]) {
        await event.cannotOrder("unknown_entrant", to(action));
      }
    });
  });
}

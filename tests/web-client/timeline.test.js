import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../web-client/timeline/timeline.js";
import { eventNames } from "../support/event-names.js";

function timelineOf(...events) {
  const timeline = new Timeline(eventNames, [], 0);
  timeline.append(events);
  return timeline;
}

test("an event is shown when its time comes and not before", () => {
  const timeline = timelineOf([100, "a"], [100, "b"], [200, "c"]);
  timeline.advance(99.9);
  assert.deepEqual(timeline.model, []);
  timeline.advance(100);
  assert.deepEqual(timeline.model, ["a", "b"]);
});

test("a correction drops the events later than its start and keeps those at it", () => {
  const timeline = timelineOf([100, "kept"], [200, "crashed"]);
  timeline.advance(250);
  timeline.correct(100, [
    [150, "turned"],
    [300, "later"],
  ]);
  assert.deepEqual(timeline.model, ["kept", "turned"]);
  timeline.advance(300);
  assert.deepEqual(timeline.model, ["kept", "turned", "later"]);
});

test("settled events survive a correction", () => {
  const timeline = timelineOf([100, "a"], [200, "b"], [300, "c"]);
  timeline.advance(300);
  timeline.settle(150);
  timeline.correct(200, [[300, "d"]]);
  assert.deepEqual(timeline.model, ["a", "b", "d"]);
});

test("an event that a correction repeats is not cued twice", () => {
  const timeline = timelineOf([200, "ate", 1]);
  timeline.advance(250);
  assert.deepEqual(timeline.takeCues(0), [[200, "ate", 1]]);
  timeline.correct(100, [
    [150, "turned"],
    [200, "ate", 1],
  ]);
  assert.deepEqual(timeline.takeCues(0), [[150, "turned"]]);
  assert.deepEqual(timeline.takeCues(0), []);
});

test("stale cues are passed over for good, and uncertain ones wait", () => {
  const timeline = timelineOf([100, "stale"], [200, "due"], [300, "uncertain"]);
  timeline.advance(300);
  assert.deepEqual(timeline.takeCues(150, 250), [[200, "due"]]);
  assert.deepEqual(timeline.takeCues(0), [[300, "uncertain"]]);
});

test("settling brings a timeline that nobody draws up to date, silently", () => {
  const timeline = timelineOf([100, "a"], [200, "b"]);
  timeline.settle(200);
  assert.deepEqual(timeline.model, ["a", "b"]);
  assert.deepEqual(timeline.takeCues(0), []);
});

test("rewinding gives an earlier model and what was shown since, and changes nothing", () => {
  const timeline = timelineOf([100, "a"], [200, "b"], [300, "c"]);
  timeline.advance(250);
  assert.deepEqual(timeline.rewind(100), { model: ["a"], later: [[200, "b"]] });
  assert.deepEqual(timeline.model, ["a", "b"]);
});

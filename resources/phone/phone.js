// Sends taps to Bonecast and shows the screens that come back. It knows no rule of the game.

import { Fields } from "./fields.js";
import { Line } from "./line.js";
import { morph } from "./morph.js";
import { explainTerms } from "./terms.js";
import { Trail } from "./trail.js";

const CUT_OFF = "Cut off from the GM's laptop. Trying again…";
const TAP_LOST = "Your last tap may not have arrived. Check the page.";
// These are in milliseconds.
const DOUBLE_TAP = 450;
const TIME_TO_READ = 5000;
const ONE_EVENING = 8 * 60 * 60 * 1000;
const BUZZ_ON_TURN = [150, 80, 150];

const root = document.body.dataset.root;
const stage = document.getElementById("screen");
const notice = document.getElementById("status");
const ending = document.getElementById("ended");
const line = new Line(root, { arrangement, show, live, cutOff, ended, lostTaps });
const fields = new Fields(stage, (tap) => line.send(tap));
const trail = new Trail((depth) => send({ do: "back", value: String(depth) }));
const scrollOfScreen = new Map();
let saved = readSaved();
let lastTap = { at: Number.NEGATIVE_INFINITY };

// A browser may be set to refuse storage. Only a reload then loses the page's arrangement.
function readSaved() {
  try {
    const { at, text } = JSON.parse(localStorage.getItem(root));
    return Date.now() - at < ONE_EVENING ? text : "";
  } catch {
    return "";
  }
}

function save(text) {
  saved = text;
  try {
    localStorage.setItem(root, JSON.stringify({ at: Date.now(), text }));
  } catch {}
}

function arrangement() {
  return saved;
}

function send(tap) {
  fields.leave();
  line.send(tap);
}

function facts() {
  return { ...document.getElementById("frame")?.dataset };
}

function show(html) {
  const before = facts();
  const old = stage.querySelector("main");
  scrollOfScreen.set(before.screen, old?.scrollTop);
  // If the screen grew shorter while it is scrolled, it would slide under the finger.
  stage.style.setProperty("--held", `${old?.scrollTop ? old.scrollTop + old.clientHeight : 0}px`);
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morph(stage, fresh.content);
  const now = facts();
  if (now.screen !== before.screen) {
    stage.style.removeProperty("--held");
    // A screen that is come back to is as it was left. Any other starts at its top.
    const isComeBackTo = Number(now.depth) < Number(before.depth);
    stage.querySelector("main").scrollTop = isComeBackTo ? scrollOfScreen.get(now.screen) : 0;
  }
  if (now.turn && now.turn !== before.turn) navigator.vibrate?.(BUZZ_ON_TURN);
  document.title = now.title;
  save(now.saved);
  // While taps wait, this screen is already behind what the player has done.
  if (!line.hasTapsWaiting) {
    fields.follow();
    trail.follow(Number(now.depth));
  }
}

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

function live() {
  ending.hidden = true;
  stage.hidden = false;
  stage.inert = false;
  if (notice.textContent === CUT_OFF) say("");
}

function cutOff() {
  stage.inert = true;
  if (ending.hidden) say(CUT_OFF);
}

function ended() {
  say("");
  stage.replaceChildren();
  stage.hidden = true;
  ending.hidden = false;
  document.title = "Link ended · Bonecast";
}

function lostTaps() {
  say(TAP_LOST);
  setTimeout(() => notice.textContent === TAP_LOST && say(""), TIME_TO_READ);
}

// The second half of a double tap does nothing, if it would act twice or has met another control.
function isSlip(button, tap) {
  if (tap.at - lastTap.at > DOUBLE_TAP) return false;
  if (tap.control === lastTap.control) return "once" in button.dataset;
  const box = button.getBoundingClientRect();
  const { x, y } = lastTap;
  return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
}

stage.addEventListener("click", ({ target, timeStamp, clientX, clientY }) => {
  const button = target.closest("button[data-do]");
  if (!button || button.disabled) return;
  const control = `${button.dataset.do} ${button.value}`;
  const tap = { control, at: timeStamp, x: clientX, y: clientY };
  if (isSlip(button, tap)) return;
  lastTap = tap;
  send({ do: button.dataset.do, value: button.value, ticket: button.dataset.ticket });
});
stage.addEventListener("change", ({ target }) => {
  if (target.matches("select")) send({ do: target.dataset.do, value: target.value });
});
document.addEventListener("visibilitychange", () => {
  fields.flush();
  line.wake();
});
addEventListener("online", () => line.wake());
addEventListener("offline", () => line.wake());
explainTerms(stage, document.getElementById("meaning"));
line.run();

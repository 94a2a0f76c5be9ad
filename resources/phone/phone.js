// Sends taps to Bonecast and shows the screens that come back. It knows no rule of the game.

import { Line } from "./line.js";
import { morph } from "./morph.js";

// These are in milliseconds.
const DOUBLE_TAP = 600;
const PAUSE_IN_TYPING = 120;

const stage = document.getElementById("screen");
const notice = document.getElementById("status");
const ending = document.getElementById("ended");
// When a control marked data-once was last tapped.
let spentAt = -DOUBLE_TAP;
let filterTimer = 0;

// Shows a notice, and makes the page inert for as long as there is one.
function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
  stage.inert = Boolean(text);
}

function send(name, value = "", ticket = "") {
  line.send({ do: name, value, ticket });
}

function show(html) {
  const fresh = document.createElement("template");
  const hadDiceField = Boolean(document.getElementById("own"));
  const hadHistogram = Boolean(stage.querySelector(".legend"));
  fresh.innerHTML = html;
  morph(stage, fresh.content);
  for (const option of stage.querySelectorAll("option")) option.selected = option.defaultSelected;
  if (!hadDiceField) document.getElementById("own")?.focus();
  if (!hadHistogram) stage.querySelector(".legend")?.scrollIntoView({ block: "nearest" });
  const tab = stage.querySelector('nav [aria-current="true"]').value;
  if (location.hash !== `#${tab}`) {
    history.replaceState(null, "", `#${tab}`);
    stage.querySelector("main").scrollTop = 0;
  }
}

const line = new Line(document.body.dataset.root, {
  arrangement: () => "",
  show,
  live() {
    ending.hidden = true;
    stage.hidden = false;
    say("");
  },
  cutOff() {
    if (ending.hidden) say("Cut off from the GM's laptop. Trying again…");
  },
  ended() {
    say("");
    stage.replaceChildren();
    stage.hidden = true;
    ending.hidden = false;
  },
  lostTaps() {},
});

function tap(element, value) {
  if ("once" in element.dataset) {
    if (performance.now() - spentAt < DOUBLE_TAP) return;
    spentAt = performance.now();
  }
  send(element.dataset.do, value, element.dataset.ticket);
}

stage.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-do]");
  if (button) tap(button, button.value);
});
stage.addEventListener("change", ({ target }) => {
  if (target.matches("select")) tap(target, target.value);
});
stage.addEventListener("input", ({ target }) => {
  if (target.matches("input[data-do]")) {
    clearTimeout(filterTimer);
    filterTimer = setTimeout(() => tap(target, target.value), PAUSE_IN_TYPING);
  }
});
stage.addEventListener("submit", (event) => {
  const field = event.target.querySelector("input");
  event.preventDefault();
  tap(event.target, field.value);
  if (field.id !== "own") field.value = "";
});
document.addEventListener("visibilitychange", () => line.wake());
addEventListener("online", () => line.wake());
addEventListener("offline", () => line.wake());
line.run();

// Sends taps to Bonecast and shows the screens that come back. It knows no rule of the game.

const LINK_ENDED = 4001;
const CUT_OFF = "Cut off from the GM's laptop. Trying again…";
// These three are in milliseconds.
const ASK_EVERY = 3000;
const DOUBLE_TAP = 600;
const PAUSE_IN_TYPING = 120;

const stage = document.getElementById("screen");
const notice = document.getElementById("status");
const root = document.body.dataset.root;
let socket = null;
let heardAt = 0;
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
  if (socket && socket.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify({ do: name, value, ticket }));
  }
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

// Makes the old element's children match the fresh one's. It works in place, so that scrolling,
// focus and half-typed text survive each screen.
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const present = old.childNodes[at];
    if (!present) {
      old.append(node);
    } else if (present.nodeName !== node.nodeName || present.id !== node.id) {
      present.replaceWith(node);
    } else if (node.nodeType !== Node.ELEMENT_NODE) {
      if (present.data !== node.data) present.data = node.data;
    } else if (!present.isEqualNode(node)) {
      copyAttributes(node, present);
      morph(present, node);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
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

function connect() {
  if (socket) {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  }
  const tab = location.hash.slice(1) || "cast";
  heardAt = Date.now();
  socket = new WebSocket(`ws://${location.host}${root}/live`);
  socket.onopen = () => send("tab", tab);
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    if (data) show(data);
    say("");
  };
  socket.onclose = ({ code }) => {
    socket = null;
    if (code === LINK_ENDED) stage.replaceChildren();
    // An empty stage means that the link has ended, on this try or an earlier one.
    say(stage.firstChild ? CUT_OFF : "This link has stopped working. Ask your GM for a new one.");
  };
}

// A phone that slept or lost the Wi-Fi is not told that its connection has gone.
function checkConnection() {
  if (document.hidden) return;
  if (socket && Date.now() - heardAt > 2.5 * ASK_EVERY) {
    say(CUT_OFF);
    connect();
  } else if (!socket) {
    connect();
  } else if (socket.readyState === WebSocket.OPEN && Date.now() - heardAt > ASK_EVERY) {
    socket.send("");
  }
}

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
document.addEventListener("visibilitychange", checkConnection);
addEventListener("online", connect);
addEventListener("offline", () => say("Cut off from the Wi-Fi. Trying again…"));
setInterval(checkConnection, 1000);
stage.inert = true;
connect();

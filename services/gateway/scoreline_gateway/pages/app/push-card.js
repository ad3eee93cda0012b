// The account page's switch for notifications. A part is shown in the states that its data-when names.

import { api, leaveInBrowser, Refusal, renew, turnOn } from "./push.js";

const card = document.getElementById("push");
const status = document.getElementById("push-status");
const { viewer } = document.querySelector("[data-viewer]").dataset;
let key;
let busy = false;

function show(state) {
  card.hidden = false;
  for (const part of card.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
}

function say(words, isBad = false) {
  status.textContent = words;
  status.className = isBad ? "error" : "soft";
}

const notOn = () => (Notification.permission === "denied" ? "blocked" : "off");

const ACTIONS = {
  async on() {
    // First, because Safari asks only straight after a tap.
    if ((await Notification.requestPermission()) !== "granted") return show(notOn());
    await turnOn(viewer, key);
    show("on");
  },
  async off() {
    await api("DELETE");
    await leaveInBrowser();
    show("off");
  },
  async test() {
    await api("POST", "/test");
    return "Sent. It should appear in a few seconds.";
  },
};

async function attempt(action) {
  try {
    say((await action()) ?? "");
  } catch (error) {
    say(error instanceof Refusal ? error.message : "That did not work. Check your connection, and try again.", true);
    if (error.code !== "push.not-subscribed") return;
    await leaveInBrowser();
    show("off");
  }
}

card.addEventListener("click", async ({ target }) => {
  const action = ACTIONS[target.dataset.push];
  if (!action || busy) return;
  busy = true;
  say("One moment…");
  await attempt(action);
  busy = false;
  if (!target.offsetParent) card.querySelector(":not([hidden]) > [data-push]")?.focus();
});

async function start() {
  // Without HTTPS, or with push turned off, there is nothing that a player could do.
  if (!isSecureContext || !({ key } = await api("GET")).key) return;
  // Only Safari has `standalone`. On an iPhone it offers push only to an installed app.
  if (!("PushManager" in window && navigator.serviceWorker)) return show(navigator.standalone === false ? "uninstalled" : "unable");
  let isOn = false;
  await attempt(async () => void (isOn = await renew(viewer)));
  show(isOn ? "on" : notOn());
}

start().catch(console.warn);

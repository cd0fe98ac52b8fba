// Connects to the session, and pulls one frame from it for each that the browser shows.
import { $, el, notify, setAttribute, setText, show } from "./dom.js";
import { showFields } from "./fields.js";
import { readPads } from "./gamepad.js";
import { outlineHeader, showHeader, showPicker } from "./header.js";
import { outlineKeys, releaseAll } from "./input.js";
import { connect } from "./link.js";
import { showOutcome } from "./outcome.js";
import { showPointer } from "./pointer.js";
import { drain } from "./queue.js";
import { showRecording } from "./recording.js";
import { paint } from "./screen.js";
import { session } from "./session.js";
import { canHear, outlineSound, play } from "./sound.js";
import { showTimeline } from "./timeline.js";
import { outlineTouch, showTouch } from "./touch.js";
import { outlineTour, showTour } from "./tour.js";
import { countFrame, showTransport } from "./transport.js";

let link;
let quitting = false;

const publish = (name, value) => setAttribute($("session"), `data-${name}`, value);

const stateLabels = { jumping: "running ahead", gone: "no game" };

function showState(state, shot) {
  publish("state", state);
  setText($("state"), state === "paused" && shot ? `paused at ${shot}` : (stateLabels[state] ?? state));
}

function apply(request, { status, pixels, sound, download }) {
  session.status = status;
  if (status.outline && JSON.stringify(status.outline) !== JSON.stringify(session.outline)) {
    session.outline = status.outline;
    for (const part of [outlineHeader, outlineKeys, outlineSound, outlineTouch, outlineTour]) part(status.outline);
    publish("game", status.outline.game);
    publish("mode", status.outline.mode);
  }
  status.shots ??= [];
  if (pixels?.length) paint(pixels, status.frame);
  if (sound?.length) play(sound);
  if (download) offer(download);
  if (status.notice) notify(status.notice.text, status.notice.error);
  for (const part of [showHeader, showTransport, showTimeline, showTouch, showTour, showFields, showOutcome, showPointer, showRecording]) {
    part(status, request);
  }

  showState(status.state, status.shot);
  for (const name of ["tick", "hash", "pass", "speed", "result", "shot"]) publish(name, status[name]);
}

function offer({ name, data }) {
  const href = URL.createObjectURL(new Blob([data]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function ask(seen) {
  // Asked for first, so that an exchange which overruns a frame is followed
  // at once by the next, and the rate falls gently instead of halving.
  const asked = { overran: false, nextFrame: new Promise(requestAnimationFrame) };
  asked.nextFrame.then(() => (asked.overran = true));
  readPads();
  asked.request = { ...drain(), seen, sound: canHear() };
  asked.reply = link.exchange(asked.request);
  asked.reply.catch(() => {}); // a broken link fails the exchange before it too, which says so
  return asked;
}

async function pullFrames() {
  for (let asked = ask(0); asked; ) {
    const reply = await asked.reply, { serial, state } = reply.status;
    // A slow game draws its next frame while this one's pixels come, and are painted.
    const early = asked.overran && state === "playing" && !quitting ? ask(serial) : null;
    apply(asked.request, { ...reply, pixels: await reply.pixels });
    countFrame(await asked.nextFrame);
    asked = early ?? (quitting ? null : ask(serial));
  }
}

function stop(state, title, text) {
  session.status = null;
  showState(state);
  setText($("trouble-title"), title);
  setText($("trouble-text"), text);
  setText($("fps"), "");
  show($("retry"), state === "gone");
  show($("quit"), false);
  show($("progress"), false);
  show($("trouble"), true);
}

async function run() {
  showState("connecting");
  show($("trouble"), false);
  setText($("progress"), "Loading…");
  show($("progress"), true);
  quitting = false;
  try {
    link = await connect();
    showPicker(link.catalogue);
    show($("quit"), Boolean(link.quit));
    // Whatever was held or asked for before the link broke no longer stands.
    drain();
    releaseAll();
    await pullFrames();
    await link.quit();
    stop("closed", "The player has quit", "You can close this tab.");
  } catch (error) {
    stop("gone", session.outline ? "The game has gone" : "The game did not start", error.message ?? String(error));
  }
}

$("retry").onclick = run;
$("quit").onclick = () => (quitting = true);
run();

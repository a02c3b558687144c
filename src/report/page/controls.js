// Lays out the lanes, and answers the mouse, the keys and the audio.
"use strict";

const GROUP_HEIGHT = 20;
const SHORTEST_SPAN = Math.min(0.05, duration);
const audio = new Audio();
let drawIsDue = false;

function redraw() {
  if (drawIsDue) return;
  drawIsDue = true;
  requestAnimationFrame(() => {
    drawIsDue = false;
    draw();
    placePlayhead();
  });
}

function layOut() {
  const filter = element("filter").value.toLowerCase();
  const rows = document.createDocumentFragment();
  let top = 0;
  const add = (node, height) => {
    node.style.height = node.style.lineHeight = height + "px";
    rows.append(node);
    top += height;
  };
  view.shown = [];
  for (const group of groups) {
    const lanes = group.lanes.filter((lane) => (group.name + " " + lane.name).toLowerCase().includes(filter));
    if (lanes.length === 0) continue;
    const heading = make("button", "group", group.name);
    heading.setAttribute("aria-expanded", !group.closed);
    heading.onclick = () => { group.closed = !group.closed; layOut(); };
    add(heading, GROUP_HEIGHT);
    for (const lane of group.closed ? [] : lanes) {
      view.shown.push(Object.assign(lane, { top }));
      add(Object.assign(make("span", "label", lane.name), { title: lane.name }), lane.height);
    }
  }
  element("labels").replaceChildren(rows);
  redraw();
}

function look(from, span) {
  view.span = Math.min(Math.max(span, SHORTEST_SPAN), duration);
  view.from = Math.min(Math.max(from, 0), duration - view.span);
  redraw();
}

const isInView = (time) => time >= view.from && time <= view.from + view.span;

function zoom(factor, about = isInView(audio.currentTime) ? audio.currentTime : view.from + view.span / 2) {
  const span = Math.min(Math.max(view.span * factor, SHORTEST_SPAN), duration);
  look(about - (about - view.from) * span / view.span, span);
}

function placePlayhead() {
  element("playhead").hidden = !isInView(audio.currentTime);
  element("playhead").style.transform = `translateX(${xOf(audio.currentTime)}px)`;
  element("clock").textContent = clockText(audio.currentTime, 2);
}

function followAudio() {
  if (audio.paused) return;
  if (audio.currentTime > view.from + view.span && !element("playhead").hidden) look(audio.currentTime, view.span);
  placePlayhead();
  requestAnimationFrame(followAudio);
}

function seek(time) {
  audio.currentTime = Math.min(Math.max(time, 0), duration);
  placePlayhead();
}

function select(lane, item) {
  view.selected = { lane, item };
  showDetails(item);
  if (audio.paused) seek(item.time);
  if (item.end < view.from || item.time > view.from + view.span) look(item.time - view.span / 2, view.span);
  redraw();
}

function pointedAt(event) {
  const canvas = element("lanes").getBoundingClientRect();
  const [x, y] = [event.clientX - canvas.left, event.clientY - canvas.top + element("labels").scrollTop];
  const isOnLanes = x >= 0 && x <= view.width && event.clientY >= canvas.top;
  const lane = isOnLanes ? view.shown.find((each) => y >= each.top && y < each.top + each.height) : null;
  const [earliest, last] = [timeOf(x - 6), timeOf(x + 6)];
  let [item, nearest] = [null, 4];
  for (const each of (lane && lane.items) || []) {
    if (each.time > last) break;
    const box = each.end >= earliest && boxOf(lane, each);
    if (!box || Math.abs(y - lane.top - box.y - box.height / 2) > box.height / 2 + 1) continue;
    const distance = Math.max(box.x - x, x - box.x - box.width, 0);
    if (distance <= nearest) [item, nearest] = [each, distance];
  }
  return { x, time: timeOf(x), lane, item };
}

function showTip(event) {
  const { time, lane, item } = pointedAt(event);
  const value = lane && lane.values ? lane.values[indexAt(lane.times, time)] : null;
  const text = item ? titleOf(item) + (item.text && item.kind !== "music" ? ": " + item.text : "")
    : typeof value === "number" ? `${lane.name}: ${value}${lane.unit} at ${clockText(time, 2)}` : "";
  const tip = Object.assign(element("tip"), { textContent: text, hidden: !text });
  tip.style.left = Math.min(event.clientX + 12, innerWidth - tip.offsetWidth) + "px";
  tip.style.top = event.clientY - tip.offsetHeight - 6 + "px";
  element("labels").style.cursor = item ? "pointer" : "";
}

function listenToPointer(timeline) {
  let press = null;
  timeline.onpointerdown = (event) => { press = { x: event.clientX, from: view.from, dragged: false }; };
  timeline.onpointermove = (event) => {
    if (press && event.buttons === 1 && (press.dragged || Math.abs(event.clientX - press.x) > 4)) {
      press.dragged = true;
      look(press.from - (event.clientX - press.x) / view.width * view.span, view.span);
    }
    showTip(event);
  };
  timeline.onpointerleave = () => { element("tip").hidden = true; };
  timeline.onclick = (event) => {
    const { x, time, lane, item } = pointedAt(event);
    if ((press && press.dragged) || x < 0 || event.target.closest(".group")) return;
    if (item) select(lane, item);
    else seek(time);
  };
  timeline.addEventListener("wheel", (event) => {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : Math.abs(event.deltaX) > Math.abs(event.deltaY) && event.deltaX;
    if (sideways) look(view.from + sideways / view.width * view.span, view.span);
    else if (event.ctrlKey || event.metaKey || event.target.id === "ruler") zoom(Math.exp(event.deltaY / 300), pointedAt(event).time);
    else return;
    event.preventDefault();
  }, { passive: false });
}

function step(direction) {
  if (!view.selected) return look(view.from + direction * view.span / 5, view.span);
  const { lane, item } = view.selected;
  return select(lane, lane.items[lane.items.indexOf(item) + direction] || item);
}

const togglePlay = () => (audio.paused && !element("play").disabled ? audio.play() : audio.pause());

const KEYS = {
  " ": togglePlay, "+": () => zoom(0.5), "=": () => zoom(0.5), "-": () => zoom(2), "0": () => look(0, duration),
  ArrowLeft: () => step(-1), ArrowRight: () => step(1), Home: () => seek(0),
  Escape: () => { view.selected = null; redraw(); },
};

function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  readColours();
  redraw();
}

function showHeader() {
  const failures = verdicts.filter((verdict) => verdict.failed);
  document.title = element("scene").textContent = data.scene;
  element("facts").textContent = [data.config, clockText(duration, duration % 1 ? 2 : 0), "seed " + data.seed].join(" \u00b7 ");
  Object.assign(element("failures"), { hidden: failures.length === 0, textContent: failures.length + " failed" });
  element("failures").onclick = () => {
    const lane = groups[0].lanes[0];
    select(lane, failures[(failures.indexOf(view.selected && view.selected.item) + 1) % failures.length]);
  };
}

// The audio comes last in the file, so that the lanes show while it is still being read.
function loadAudio() {
  audio.onplay = audio.onpause = () => {
    element("play").classList.toggle("playing", !audio.paused);
    followAudio();
  };
  audio.onloadedmetadata = () => { element("play").disabled = false; };
  audio.onerror = () => { element("facts").append(" \u00b7 this browser cannot play Ogg Opus"); };
  audio.src = URL.createObjectURL(new Blob(bytesOf("audio"), { type: "audio/ogg" }));
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => setTheme(darkness.matches);
element("theme").onclick = () => setTheme(!document.documentElement.classList.contains("dark"));
element("play").onclick = togglePlay;
element("in").onclick = KEYS["+"];
element("out").onclick = KEYS["-"];
element("fit").onclick = KEYS["0"];
element("filter").oninput = layOut;
element("labels").onscroll = window.onresize = redraw;
document.onkeydown = (event) => {
  if (KEYS[event.key] && event.target.id !== "filter" && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
};
document.addEventListener("DOMContentLoaded", loadAudio);
listenToPointer(element("timeline"));
setTheme(darkness.matches);
showHeader();
layOut();
draw();
placePlayhead();

// Turns the data that timeline.c writes into groups of lanes. Times are seconds.
"use strict";

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const duration = Math.max(data.frames / data.rate, 0.001);
const MOST_ROWS = 4;

function bytesOf(className) {
  return Array.from(document.querySelectorAll("script." + className), (script) => {
    const binary = atob(script.textContent);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    script.remove();
    return bytes;
  });
}

const wave = bytesOf("wave")[0] || new Uint8Array(0);

const lineAt = (row, at) => ({ path: data.texts[row[at]], number: row[at + 1], text: data.texts[row[at + 2]] });
const byTime = (one, other) => one.time - other.time;

// Each row is a frame, a line, and then these texts from `first` on.
function readRows(rows, kind, first, names) {
  return rows.map((row) => {
    const item = { kind, row, time: row[0] / data.rate, end: row[0] / data.rate, line: lineAt(row, 1) };
    names.forEach((name, i) => { item[name] = data.texts[row[first + i]]; });
    return item;
  }).sort(byTime);
}

const notices = readRows(data.notices, null, 4,
  ["kind", "name", "text", "emitter", "file", "phrase", "layer", "bus", "cause", "inputs"]);
const sceneLines = readRows(data.lines, "line", 4, ["verb", "name", "emitter"]);
const verdicts = readRows(data.verdicts, "verdict", 5, ["found"]);
for (const verdict of verdicts) verdict.failed = !verdict.row[4];

const handleOf = (notice) => notice.row[14];
const ofKind = (kind) => notices.filter((notice) => notice.kind === kind);

function startDetails(start) {
  const [pitch, pan, reverse, flat] = start.row.slice(15);
  const gains = [];
  for (let at = 0; at < flat.length; at += 6) {
    gains.push({ line: lineAt(flat, at), name: data.texts[flat[at + 3]] + " " + data.texts[flat[at + 4]], volume: flat[at + 5] });
  }
  return { pitch, pan, reverse, gains };
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Gives each beginning the time of the first end that matches it.
function pair(beginnings, ends, keyOf) {
  const endsByKey = groupBy(ends, keyOf);
  for (const [key, group] of groupBy(beginnings, keyOf)) {
    const own = endsByKey.get(key) || [];
    group.forEach((item, i) => { item.end = i < own.length ? Math.max(own[i].time, item.time) : duration; });
  }
  return beginnings;
}

function untilNext(items) {
  items.forEach((item, i) => { item.end = i + 1 < items.length ? items[i + 1].time : duration; });
  return items;
}

function hueOf(text) {
  let hash = 7;
  for (const character of text || "") hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return (hash * 137.5) % 360;
}

// Overlapping items go on rows of their own, as far as there are rows.
function itemLane(name, items, labelOf, hue) {
  const ends = [];
  for (const item of items) {
    let row = ends.findIndex((end) => end <= item.time);
    if (row < 0) row = ends.length < MOST_ROWS ? ends.length : ends.indexOf(Math.min(...ends));
    ends[row] = Math.max(ends[row] || 0, item.end);
    Object.assign(item, { level: row, label: labelOf(item) || "", hue: hue === undefined ? hueOf(item.name) : hue });
  }
  const rows = Math.max(ends.length, 1);
  return { name, items, rows, height: rows === 1 ? 22 : rows * 14 + 4 };
}

function curveLane(curve, hue) {
  const times = [];
  const values = [];
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0, reading = 0; i < curve.points.length; i += 2) {
    reading += curve.points[i];
    const value = curve.points[i + 1];
    times.push(reading * data.period / data.rate);
    values.push(value);
    if (value !== null) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  const varies = most > least;
  if (curve.choices.length > 0 && values.every(Number.isInteger)) {
    const items = untilNext(times.map((time, i) => ({ kind: "value", time, name: curve.choices[values[i]] || String(values[i]), parameter: curve.name })));
    return { ...itemLane(curve.name, items.filter((item) => item.name !== "no"), (item) => item.name), varies };
  }
  const scales = { stem: [0, Math.max(most, 100), "%"], bus: [-72, 0, " dB"] };
  const [low, high, unit] = scales[curve.group] || [curve.least === null ? Math.min(least, 0) : curve.least, curve.most === null ? most : curve.most, ""];
  return { name: curve.name, times, values, low, high, unit, hue, varies, height: 24 };
}

const curveLanes = (group, hue) => data.curves.filter((curve) => curve.group === group).map((curve) => curveLane(curve, hue));
const lanesByName = (items, labelOf) => Array.from(groupBy(items, (item) => item.name), ([name, own]) => itemLane(name, own, labelOf));
const withoutTime = (text) => text.replace(/^[+\d.]\S* (frames )?/, "").replace(/ #\D.*/, "");
const baseName = (start) => start.file.slice(start.file.lastIndexOf("/") + 1).replace(/\.\w+$/, "");

function buildGroups() {
  const starts = pair(ofKind("start"), ofKind("stop"), (item) => [item.name, item.layer, item.file, item.emitter, handleOf(item)].join("\n"));
  const music = untilNext(ofKind("music")).filter((item) => item.name !== "none");
  const musicNames = new Set(music.map((item) => item.name));
  for (const start of starts) start.isStem = !start.phrase && musicNames.has(start.name);
  const rules = ofKind("rule");
  pair(rules.filter((rule) => rule.text === "holds"), rules.filter((rule) => rule.text === "ends"), (rule) => rule.name);
  const parameters = curveLanes("parameter", 270);
  const named = (item) => item.name;
  const groups = [
    ["Scene", [
      itemLane("failed", verdicts.filter((verdict) => verdict.failed), (item) => withoutTime(item.line.text)),
      itemLane("passed", verdicts.filter((verdict) => !verdict.failed), () => "", 150),
      itemLane("lines", sceneLines, (item) => withoutTime(item.line.text), 222),
    ]],
    ["Music", [
      itemLane("songs", music, named),
      itemLane("events", untilNext(ofKind("event")), named),
      itemLane("files", starts.filter((start) => start.isStem), baseName),
      itemLane("loops, markers", notices.filter((item) => item.kind === "loop" || item.kind === "marker"), (item) => item.text || "loop"),
    ]],
    ["Stem volumes", curveLanes("stem", 190)],
    ["Phrases", lanesByName(starts.filter((start) => start.phrase), (start) => [start.phrase, start.layer].filter(Boolean).join(" \u00b7 "))],
    ["Sounds", [
      ...lanesByName(starts.filter((start) => !start.phrase && !start.isStem), (start) => start.layer || baseName(start)),
      itemLane("captions", ofKind("caption"), (item) => item.text, 40),
      itemLane("refused", ofKind("drop"), named, 25),
    ]],
    ["Parameters", parameters.filter((lane) => lane.varies)],
    ["Bus levels", curveLanes("bus", 160).filter((lane) => lane.varies || lane.values[0] > lane.low)],
    ["Rules", lanesByName(rules.filter((rule) => rule.text !== "ends"), named)],
    ["Steady parameters", parameters.filter((lane) => !lane.varies), true],
  ];
  return groups.map(([name, lanes, closed]) => ({ name, closed, lanes: lanes.filter((lane) => !lane.items || lane.items.length > 0) }));
}

const groups = buildGroups();

// The index of the last of some rising times that is at or before `time`, or -1.
function indexAt(times, time) {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function clockText(seconds, places) {
  const scale = 10 ** places;
  const whole = Math.round(seconds * scale);
  const rest = ((whole % (60 * scale)) / scale).toFixed(places);
  return Math.floor(whole / (60 * scale)) + ":" + rest.padStart(places ? places + 3 : 2, "0");
}

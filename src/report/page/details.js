// Says what an item is, and why it happened. The designer's words only ever go in as text nodes.
"use strict";

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function quote(line) {
  if (!line || !line.path) return [];
  return [make("div", "quote", make("span", "", line.path + ":" + line.number), make("code", "", line.text))];
}

const signed = (number, places) => (number > 0 ? "+" : "") + number.toFixed(places);
const decibelText = (gain) => (gain > 0 ? signed(20 * Math.log10(gain), 1) + " dB" : "silent");
const folded = (name) => (name || "").toLowerCase().replace(/[ _-]/g, "");

// The last of some items that is no later than `item`, and passes a test.
function latest(items, item, test) {
  for (let i = items.length - 1; i >= 0; i--) {
    if (items[i].time <= item.time && test(items[i])) return items[i];
  }
  return null;
}

const because = (sentence, item) => [
  make("p", "", sentence + (item.inputs ? ", with " + item.inputs : "") + "."), ...quote(item.line)];

function sceneReason(item, name, verbs) {
  const isOurs = (line) => verbs.includes(line.verb) && folded(line.name) === folded(name);
  const line = latest(sceneLines, item, (each) => isOurs(each) && folded(each.emitter) === folded(item.emitter)) ||
    latest(sceneLines, item, isOurs);
  return line ? because(`The scene asked for ${name} at ${clockText(line.time, 2)}`, line) : [];
}

const MUSIC_REASONS = {
  game: "The game asked for", rule: "A rule asked for", next: "Next led to", playlist: "Its playlist moved on to",
  interrupt: "The music was interrupted by", return: "An interruption ended, and went back to",
  restore: "A restored save brought back", bridge: "A transition bridged with", end: "The music ran out, leaving",
};

function musicReasons(music) {
  const asked = music.text === "game" || music.text === "interrupt";
  return [
    ...(asked ? sceneReason(music, music.cause || music.name, ["music", "interrupt"]) : []),
    ...because(`${MUSIC_REASONS[music.text] || "The music went to"} ${music.name}, which began at ${clockText(music.time, 2)}`, music),
  ];
}

function playReasons(item) {
  const root = item.cause || item.name;
  // A song's pick-up sounds ahead of its join.
  const isItsMusic = (each) => each.kind === "music" && each.name === item.name;
  const music = handleOf(item) ? null : latest(notices, { time: item.time + 0.01 }, isItsMusic) || notices.find(isItsMusic);
  if (music) return musicReasons(music);
  const rule = latest(notices, item, (each) => each.kind === "rule" && each.name === root && each.text !== "ends");
  const reasons = sceneReason(item, root, ["play", "say"]);
  if (rule) reasons.push(...because(`The rule ${root} acted at ${clockText(rule.time, 2)}`, rule));
  else if (reasons.length === 0 && item.cause) reasons.push(make("p", "", `It was played by ${root}.`));
  const routes = [];
  for (let name = item.name, route; routes.length < 16; name = route.name) {
    route = latest(notices, item, (each) => each.kind === "route" && each.text === name && handleOf(each) === handleOf(item) && (each.cause || each.name) === root);
    if (!route) break;
    routes.unshift(because(`The route ${route.name} chose ${name}`, route));
  }
  return [...reasons, ...routes.flat()];
}

function facts(pairs) {
  return make("dl", "", ...pairs.filter(([, value]) => value).flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
}

const section = (heading, nodes) => (nodes.length > 0 ? [make("h3", "", heading), ...nodes] : []);
const gainRow = (name, volume) => make("div", "gain", make("span", "", name), make("b", "", decibelText(volume)));

function describeStart(start) {
  const { pitch, pan, reverse, gains } = startDetails(start);
  const semitones = 12 * Math.log2(pitch);
  return [
    facts([["File", start.file + (reverse ? ", reversed" : "")], ["Emitter", start.emitter], ["Bus", start.bus],
      ["Pitch", Math.abs(semitones) >= 0.005 && signed(semitones, 2) + " st"], ["Pan", Math.abs(pan) >= 0.005 && signed(pan, 2)]]),
    ...section("Why it played", playReasons(start)),
    ...section("Defined at", quote(start.line)),
    ...section("Volume as it began", gains.flatMap((gain) => [gainRow(gain.name, gain.volume), ...quote(gain.line)])),
  ];
}

const DESCRIBERS = {
  start: describeStart,
  music: (music) => section("Why it played", musicReasons(music)),
  drop: (drop) => [...section("Why not", because("Refused: " + drop.text, drop)), ...section("Asked for", playReasons(drop))],
  rule: (rule) => because(rule.text === "holds" ? "Its When came to hold" : "It was played", rule),
  verdict: (verdict) => [...quote(verdict.line), make("p", "", verdict.found ? "Found " + verdict.found + "." : "")],
  other: (item) => [make("p", "", item.text || ""), ...quote(item.line)],
};

function titleOf(item) {
  if (item.kind === "verdict") return item.failed ? "Failed expectation" : "Passed expectation";
  if (item.kind === "line") return item.label;
  if (item.kind === "value") return item.parameter + " = " + item.name;
  return [item.name, item.phrase && "phrase " + item.phrase, item.layer && (item.isStem ? "channel " : "layer ") + item.layer].filter(Boolean).join(", ");
}

function showDetails(item) {
  const when = clockText(item.time, 3) + (item.end > item.time ? `, for ${(item.end - item.time).toFixed(2)} s` : "");
  element("details").replaceChildren(make("h2", "", titleOf(item)), make("p", "", "At " + when),
    ...(DESCRIBERS[item.kind] || DESCRIBERS.other)(item));
}

// Added to the end of a report by test_report.c. It uses the page as a reader would, and writes down what it finds.
"use strict";

const found = [];
const note = (name, value) => found.push(name + ": " + value);
addEventListener("error", (event) => note("error", event.message));
const laneNamed = (name) => view.shown.find((lane) => lane.name === name);

function pointIn(name, time) {
  const lane = laneNamed(name);
  const canvas = element("lanes").getBoundingClientRect();
  return { clientX: canvas.left + xOf(time) + 1, clientY: canvas.top + lane.top + 9, bubbles: true };
}

function click(name, time) {
  const point = pointIn(name, time);
  const target = document.elementFromPoint(point.clientX, point.clientY);
  target.dispatchEvent(new PointerEvent("pointerdown", point));
  target.dispatchEvent(new MouseEvent("click", point));
  note(name, element("details").innerText.replace(/\s+/g, " "));
}

function isPainted(name, time) {
  draw();
  const pixel = element("lanes").getContext("2d").getImageData(xOf(time), laneNamed(name).top + 19, 1, 1);
  return pixel.data[3] > 0;
}

function useLanes() {
  note("lanes", Array.from(document.querySelectorAll(".label"), (label) => label.textContent).join("|"));
  note("painted", [isPainted("hum", 0.3), isPainted("hum", 2.1), isPainted("hum", 3.3)]);
  const stem = laneNamed("forest.1");
  note("stem", [0.5, 3].map((time) => stem.values[indexAt(stem.times, time)]));
  click("step", 1);
  click("failed", 3);
  click("captions", 2);
  click("refused", 1.02);
}

function useControls() {
  element("in").click();
  note("zoomed span", view.span);
  look(1, 2);
  const point = pointIn("hum", 2.5);
  element("labels").dispatchEvent(new PointerEvent("pointerdown", point));
  element("labels").dispatchEvent(new PointerEvent("pointermove", { ...point, buttons: 1, clientX: point.clientX - view.width / 4 }));
  note("dragged to", view.from.toFixed(1));
  const shades = [0, 1].map(() => {
    element("theme").click();
    return getComputedStyle(document.body).backgroundColor;
  });
  note("shades", shades.sort().join(" "));
}

// A hidden frame that is still being written holds back the load event, and so the end of the test.
const waiting = document.body.appendChild(document.createElement("iframe"));
waiting.hidden = true;
waiting.contentDocument.open();

function finish() {
  note("audio", audio.duration.toFixed(1));
  note("injected", Boolean(window.injected) || document.querySelectorAll("img, u").length > 0);
  const results = "\n" + found.join("\n") + "\n";
  const report = Object.assign(make("script", "", results.replace(/</g, "[")), { type: "text/plain" });
  waiting.contentDocument.close();
  document.documentElement.replaceChildren(report);
}

document.addEventListener("DOMContentLoaded", () => {
  audio.addEventListener("loadedmetadata", finish);
  audio.addEventListener("error", finish);
  useLanes();
  useControls();
});

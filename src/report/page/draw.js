// Draws what is in view. Nothing is drawn twice on one pixel, so that an hour stays quick.
"use strict";

const view = { from: 0, span: duration, width: 1, shown: [], selected: null, colours: {} };
const xOf = (time) => (time - view.from) / view.span * view.width;
const timeOf = (x) => view.from + x / view.width * view.span;

function readColours() {
  const style = getComputedStyle(document.documentElement);
  for (const name of ["page", "rule", "text", "faint", "accent", "bad", "on-clip", "clip-tone", "curve-tone"]) {
    view.colours[name] = style.getPropertyValue("--" + name).trim();
  }
}

function prepare(canvas, height) {
  const scale = window.devicePixelRatio;
  canvas.width = view.width * scale;
  canvas.height = height * scale;
  canvas.style.width = view.width + "px";
  canvas.style.height = height + "px";
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  pen.font = "10.5px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return pen;
}

function gridLines() {
  const steps = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];
  const wanted = view.span / view.width * 70;
  const step = steps.find((each) => each >= wanted) || Math.ceil(wanted / 3600) * 3600;
  const lines = [];
  for (let i = Math.ceil(view.from / step); i * step <= view.from + view.span; i++) {
    lines.push({ x: Math.round(xOf(i * step)), text: clockText(i * step, Math.max(0, -Math.floor(Math.log10(step)))) });
  }
  return lines;
}

function drawWave(pen, middle, reach) {
  const perSecond = data.rate / data.bucket;
  pen.fillStyle = view.colours.accent;
  for (let x = 0; x < view.width; x++) {
    const first = Math.floor(timeOf(x) * perSecond);
    const last = Math.min(Math.max(first + 1, Math.floor(timeOf(x + 1) * perSecond)), wave.length / 2);
    let [peak, sum] = [0, 0];
    for (let i = first; i < last; i++) {
      peak = Math.max(peak, wave[2 * i]);
      sum += wave[2 * i + 1];
    }
    for (const [size, alpha] of [[peak, 0.4], [sum / Math.max(last - first, 1), 1]]) {
      const half = Math.max(size / 255 * reach, 0.25);
      pen.globalAlpha = alpha;
      pen.fillRect(x, middle - half, 1, 2 * half);
    }
  }
}

function drawTop(grid) {
  const height = element("top").clientHeight;
  const pen = prepare(element("ruler"), height);
  for (const line of grid) {
    pen.fillStyle = view.colours.rule;
    pen.fillRect(line.x, 4, 1, height);
    pen.fillStyle = view.colours.faint;
    pen.fillText(line.text, line.x + 5, 12);
  }
  drawWave(pen, (height + 22) / 2, (height - 24) / 2);
  pen.fillStyle = view.colours.bad;
  for (const verdict of verdicts) {
    const x = xOf(verdict.time);
    if (verdict.failed && x <= view.width + 1) pen.fillRect(Math.min(x, view.width - 1) - 1, 22, 2, height);
  }
}

function boxOf(lane, item) {
  const pitch = (lane.height - 4) / lane.rows;
  const left = Math.min(xOf(item.time), item.time <= view.from + view.span ? view.width - 3 : Infinity);
  const right = Math.max(Math.min(xOf(item.end), view.width + 4) - 1, left + 3);
  const x = Math.max(left, -4);
  return { x, y: 2.5 + item.level * pitch, width: right - x, height: pitch - 1 };
}

function drawLabel(pen, text, x, y, room) {
  const width = pen.measureText(text).width;
  const fits = width <= room ? text.length : Math.floor(text.length * room / width) - 2;
  if (fits >= Math.min(text.length, 3)) pen.fillText(fits < text.length ? text.slice(0, fits) + "\u2026" : text, x, y);
}

function drawItem(pen, lane, index, box) {
  const item = lane.items[index];
  const isMoment = item.end === item.time;
  pen.fillStyle = item.failed ? view.colours.bad : `hsl(${item.hue} ${view.colours[isMoment ? "curve-tone" : "clip-tone"]})`;
  if (box.width > 6) {
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, 3);
    pen.fill();
  } else {
    pen.fillRect(Math.round(box.x), box.y, box.width, box.height);
  }
  let after = index + 1;
  while (isMoment && after < lane.items.length && lane.items[after].time === item.time) after++;
  const next = lane.items[after];
  const x = Math.max(box.x, 0) + (isMoment ? 7 : 4);
  const room = (isMoment ? (next ? Math.min(xOf(next.time), view.width) : view.width) : box.x + box.width) - x - 3;
  if (room > 12) {
    pen.fillStyle = view.colours[item.failed ? "bad" : isMoment ? "faint" : "on-clip"];
    drawLabel(pen, item.label, x, box.y + box.height / 2 + 0.5, room);
  }
}

function drawItems(pen, lane) {
  const drawnTo = new Array(lane.rows).fill(-Infinity);
  const until = view.from + view.span;
  for (let i = 0; i < lane.items.length && lane.items[i].time <= until; i++) {
    const item = lane.items[i];
    if (item.end < view.from || xOf(item.end) < drawnTo[item.level] + 2) continue;
    drawnTo[item.level] = xOf(item.end);
    drawItem(pen, lane, i, boxOf(lane, item));
  }
  if (view.selected && view.selected.lane === lane) {
    const box = boxOf(lane, view.selected.item);
    pen.strokeStyle = view.colours.text;
    pen.lineWidth = 2;
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, 3);
    pen.stroke();
  }
}

// Each column shows the highest value within it.
function drawCurve(pen, lane) {
  const [area, edge] = [new Path2D(), new Path2D()];
  let index = indexAt(lane.times, view.from);
  let before = null;
  for (let x = 0; x < view.width; x++) {
    let most = index < 0 ? null : lane.values[index];
    for (const until = timeOf(x + 1); lane.times[index + 1] < until;) {
      const value = lane.values[++index];
      if (value !== null && (most === null || value > most)) most = value;
    }
    const share = Math.min((most - lane.low) / (lane.high - lane.low || 1), 1);
    const y = most === null ? null : lane.height - 2 - share * (lane.height - 5);
    if (y !== null) {
      area.rect(x, y, 1, lane.height - 2 - y);
      edge[before === null ? "moveTo" : "lineTo"](x + 0.5, y);
    }
    before = y;
  }
  pen.fillStyle = `hsl(${lane.hue} ${view.colours["curve-tone"]} / 22%)`;
  pen.strokeStyle = `hsl(${lane.hue} ${view.colours["curve-tone"]})`;
  pen.lineWidth = 1.25;
  pen.lineJoin = "bevel"; // A mitred corner would spike into the next lane.
  pen.fill(area);
  pen.stroke(edge);
}

function draw() {
  const labels = element("labels");
  view.width = Math.max(labels.clientWidth - element("lanes").offsetLeft, 1);
  const grid = gridLines();
  drawTop(grid);
  const pen = prepare(element("lanes"), labels.clientHeight);
  for (const lane of view.shown) {
    const top = lane.top - labels.scrollTop;
    if (top + lane.height < 0 || top > labels.clientHeight) continue;
    pen.save();
    pen.translate(0, top);
    pen.fillStyle = view.colours.rule;
    for (const line of grid) pen.fillRect(line.x, 0, 1, lane.height);
    (lane.items ? drawItems : drawCurve)(pen, lane);
    pen.restore();
  }
}

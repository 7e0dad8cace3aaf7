// Moves a place of the board that is being entered, by dragging or with the arrow keys.
"use strict";

const LEAST_DRAG_PX = 8;
const KEY_STEPS = { ArrowLeft: [-2, 0], ArrowRight: [2, 0], ArrowUp: [0, -2], ArrowDown: [0, 2] };

const movable = (event) => !swapping && event.target.closest?.("[data-limits] [data-place]");
let drag = null;

function spotOf(place) {
  const { e, f } = place.transform.baseVal[0].matrix;
  return [e, f];
}

function put(place, spot) {
  const board = place.ownerSVGElement;
  const [least, most] = board.dataset.limits.split(" ").map(Number);
  const [x, y] = spot.map((value) => Math.min(Math.max(Math.round(value), least), most));
  place.setAttribute("transform", `translate(${x} ${y})`);
  for (const road of board.querySelectorAll(`[data-ends~="${place.dataset.place}"]`)) {
    const ends = road.dataset.ends.split(" ");
    const [[x1, y1], [x2, y2]] = ends.map((end) => spotOf(board.querySelector(`[data-place="${end}"]`)));
    for (const line of road.querySelectorAll("line")) {
      for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) line.setAttribute(name, value);
    }
    road.querySelector(".milestone")?.setAttribute("transform", `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2})`);
  }
}

function report(place) {
  const request = () => {
    const [address, fields] = requestOf(document.getElementById("taps"));
    fields.set("tap", ["move", place.dataset.place, ...spotOf(place)].join(" "));
    return [address, fields];
  };
  show(request, place.querySelector("a"), false);
}

document.addEventListener("pointerdown", (event) => {
  const place = event.isPrimary && !event.button && movable(event);
  drag = place ? { place, x: event.clientX, y: event.clientY, from: spotOf(place), moved: false } : null;
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.moved ||= Math.hypot(dx, dy) > LEAST_DRAG_PX;
  const scale = drag.place.ownerSVGElement.getScreenCTM().a;
  if (drag.moved) put(drag.place, [drag.from[0] + dx / scale, drag.from[1] + dy / scale]);
});

// Dropping makes the page busy, and so the click that ends a drag opens nothing.
document.addEventListener("pointerup", () => {
  if (drag?.moved) report(drag.place);
  drag = null;
});

document.addEventListener("pointercancel", () => {
  if (drag) put(drag.place, drag.from);
  drag = null;
});

document.addEventListener("dragstart", (event) => movable(event) && event.preventDefault());

document.addEventListener("keydown", (event) => {
  const [place, way] = [movable(event), KEY_STEPS[event.key]];
  if (!place || !way) return;
  event.preventDefault();
  put(place, spotOf(place).map((value, axis) => value + way[axis]));
});

document.addEventListener("keyup", (event) => {
  const place = movable(event);
  if (place && KEY_STEPS[event.key]) report(place);
});

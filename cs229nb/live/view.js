// Shows the frames that Python draws, and fetches the next ones before they are needed.
// A position has one entry per control. What a position means, only Python knows.

const IN_FLIGHT = 3; // requests; with fewer, each waits on the websocket's delayed acknowledgement
const TICK = 6; // ms between requests
const BATCH = 10; // ms of drawing in one look-ahead request, so that a cell never waits long
const LOOK_AHEAD = 900; // ms of drawing on each side of the position
const SLOW = 25; // ms a frame, above which only the nearest neighbours are fetched
const PATIENCE = 1500; // ms before a request counts as lost
const CACHE = 6e6; // characters
const WAITING = "Waiting for the kernel. If it has stopped or restarted, run this cell again.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

const keyOf = JSON.stringify;

/** Frames by position. The least recently shown are dropped first. */
class Cache extends Map {
  characters = 0;

  keep(frame) {
    const key = keyOf(frame.position);
    if (!this.delete(key)) this.characters += frame.svg.length + 500;
    this.set(key, frame);
    for (const [oldest, { svg }] of this) {
      if (this.characters <= CACHE || oldest === key) break;
      this.delete(oldest);
      this.characters -= svg.length + 500;
    }
  }
}

/** Report clicks and drags on `region`, by pointer or by keyboard, in fractions of its size. */
function watchRegion(region, press, move) {
  const inside = (fraction) => Math.min(Math.max(fraction, 0), 1);
  const locate = (event) => {
    const box = region.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height].map(inside);
  };
  let cursor = [0.5, 0.5];
  const held = (on) => region.classList.toggle("held", on);
  region.onpointerdown = (event) => {
    if (event.button) return;
    region.setPointerCapture(event.pointerId);
    press(locate(event));
  };
  region.onpointermove = (event) => region.hasPointerCapture(event.pointerId) && move(locate(event));
  region.onblur = () => held(false);
  region.onkeydown = (event) => {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      cursor = cursor.map((fraction, axis) => inside(fraction + 0.02 * ARROWS[event.key][axis]));
      region.style.setProperty("--x", cursor[0]);
      region.style.setProperty("--y", cursor[1]);
      if (region.classList.contains("held")) move(cursor);
    } else if (event.key === " " || event.key === "Enter") {
      if (held()) press(cursor);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

/**
 * Put a picture in `host`.
 * `controls` has, for each entry of a position, {size, get(), set(place)}, or null if it has no widget.
 * `ask(request)` promises what Scene.answer returns.
 * Call the result's moved(i) when control i changes, and attend(i) when it is about to.
 */
export function mount(host, scene, controls, ask) {
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${scene.style}</style><figure>
    <div class="stage" style="aspect-ratio:${scene.size.join("/")};--width:${scene.size[0]}">
      <div class="layer" aria-hidden="true">${scene.backdrop}</div><div class="layer" role="img"></div>
    </div><figcaption aria-live="polite"></figcaption></figure>`;
  const [figure, stage, layer, caption] = ["figure", ".stage", "[role=img]", "figcaption"].map((s) => root.querySelector(s));
  // The caption never shrinks at one width, so that the page does not jump while a slider moves.
  let width;
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    const height = contentRect.width === width ? `${contentRect.height}px` : "";
    width = contentRect.width;
    caption.style.setProperty("--tallest", height);
  });
  sizes.observe(caption);

  const cache = new Cache();
  const requests = new Set();
  const unseen = [...scene.first.position]; // the entries that have no widget
  const position = () => unseen.map((place, i) => (controls[i] ? controls[i].get() : place));
  let shown; // the frame on screen
  let moves = 0; // counts moves, so that a late frame never replaces a newer one
  let shownMove = 0;
  let active, direction, drag, timer, alarm, closed;
  let cost = 5; // ms a frame

  function say(text, state) {
    caption.textContent = text;
    if (figure.className !== state) figure.className = state;
  }

  function show(frame, move) {
    shownMove = move;
    clearTimeout(alarm);
    alarm = null;
    if (frame !== shown) {
      layer.innerHTML = frame.svg;
      layer.ariaLabel = frame.caption;
    }
    shown = frame;
    say(frame.caption, frame.failed ? "failed" : "");
  }

  const expectFrame = () => (alarm ??= setTimeout(() => say(WAITING, "waiting"), PATIENCE));

  function refresh() {
    const frame = cache.get(keyOf(position()));
    if (frame) {
      cache.keep(frame);
      show(frame, moves);
    } else expectFrame();
    pump();
  }

  async function send(request, urgent) {
    const record = { keys: (request.positions ?? []).map((p) => keyOf(p)), urgent, sent: performance.now() };
    const move = moves;
    requests.add(record);
    timer = setTimeout(() => ((timer = null), pump()), TICK);
    const { frames, changes = [], milliseconds, problem } = await ask(request);
    requests.delete(record);
    if (closed) return;
    frames.forEach((frame) => cache.keep(frame));
    if (frames.length) cost += (milliseconds / frames.length - cost) / 2;
    // While the control runs ahead of the kernel, the frames on its way keep the picture moving.
    const recent = performance.now() - record.sent < PATIENCE / 3;
    if (urgent && recent && frames.length && move > shownMove) show(frames[0], move);
    for (const [i, place] of changes) controls[i] ? controls[i].set(place) : (unseen[i] = place);
    if (urgent || shownMove < moves || alarm) refresh();
    else pump();
    if (problem) say(problem, "failed");
  }

  /** The positions along the active control that are neither drawn nor asked for, nearest first. */
  function neighbours(isMissing) {
    const here = position();
    const found = [];
    const room = CACHE / 3 / (shown.svg.length + 500);
    const reach = cost > SLOW ? 1 : Math.min(LOOK_AHEAD / cost, room, controls[active].size);
    for (let distance = 1; distance <= reach; distance++) {
      // The way the control is going comes first.
      for (const offset of [direction * distance, distance % 3 ? 0 : -direction * (distance / 3)]) {
        if (offset) found.push(offset);
      }
    }
    for (let distance = 1; distance <= reach; distance++) found.push(-direction * distance);
    return [...new Set(found)]
      .map((offset) => here[active] + offset)
      .filter((place) => place >= 0 && place < controls[active].size)
      .map((place) => here.with(active, place))
      .filter(isMissing)
      .slice(0, Math.max(1, BATCH / cost));
  }

  /** Send the most useful request, if there is room for one. */
  function pump() {
    if (closed || requests.size >= IN_FLIGHT) return;
    const pending = [...requests];
    const isMissing = (p) => !cache.has(keyOf(p)) && !pending.some(({ keys }) => keys.includes(keyOf(p)));
    const urgent = pending.filter((request) => request.urgent);
    const mayHurry = cost <= SLOW || !urgent.length;
    if (drag?.now && mayHurry) {
      send({ drag: { ...drag } }, true);
      drag.now = null;
    } else if (isMissing(position()) && mayHurry) {
      send({ positions: [position()] }, true);
    } else if (!timer) {
      const room = pending.length < (cost > SLOW ? 1 : IN_FLIGHT - 1) || urgent.length;
      const positions = room && controls[active] && (cost <= SLOW || !pending.length) ? neighbours(isMissing) : [];
      // Even an empty request acknowledges the server's last packet, which frees the frame behind it.
      if (positions.length || urgent.length) send({ positions }, false);
    }
  }

  function wake() {
    moves++;
    for (const request of requests) if (performance.now() - request.sent > PATIENCE) requests.delete(request);
  }

  scene.regions.forEach(([left, bottom, width, height], index) => {
    const region = stage.appendChild(document.createElement("div"));
    region.className = "region";
    region.tabIndex = 0;
    region.role = "application";
    region.ariaLabel = "Click or drag here. Or: arrow keys aim, and the space bar takes hold and lets go.";
    for (const [side, fraction] of Object.entries({ left, bottom, width, height })) {
      region.style[side] = `${100 * fraction}%`;
    }
    const move = (now) => {
      drag.now = now;
      active = undefined;
      wake();
      expectFrame();
      pump();
    };
    const press = (pressed) => {
      drag = { position: position(), region: index, pressed };
      move(pressed);
    };
    watchRegion(region, press, move);
  });

  let last = position();
  let queued;
  cache.keep(scene.first);
  show(scene.first, 0);
  refresh();

  return {
    moved(i) {
      const now = position();
      if (!stage.querySelector(".region.held, .region:active")) {
        [active, direction] = [i, now[i] < last[i] ? -1 : 1];
        wake();
      }
      last = now;
      queued ??= Promise.resolve().then(() => ((queued = null), refresh()));
    },
    attend(i) {
      if (i !== active) [active, direction] = [i, 1];
      pump();
    },
    close() {
      closed = true;
      sizes.disconnect();
      [timer, alarm].forEach(clearTimeout);
      cache.clear();
    },
  };
}

// Shows the frames that Python draws, and fetches the next ones before they are needed.
// A position has one entry per control. What a position means, only Python knows.

const IN_FLIGHT = 3; // requests; with fewer, each waits on the websocket's delayed acknowledgement
const TICK = 6; // ms between requests
const BATCH = 14; // ms of drawing in one look-ahead request, so that a cell never waits long
const LOOK_AHEAD = 900; // ms of drawing on each side of the position
const SLOW = 25; // ms a frame, above which frames are fetched one at a time
const SLOW_LOOK_AHEAD = 5000; // ms of such drawing on each side
const CRAWL = 500; // ms a frame, above which only the nearest neighbours are fetched
const REST = 60; // ms without look-ahead after a lone move, so that its frame is painted first
const PATIENCE = 1500; // ms before a request counts as lost
const CACHE = 12e6; // characters
const WAITING = "Waiting for the kernel, which may be drawing this frame or running a cell. If you stopped or restarted it, choose Run ▸ Run All Cells.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

const keyOf = (position) => JSON.stringify(position);
const weight = (frame) => frame.svg.length + 500;

/** Frames by position. The least recently shown are dropped first. */
class Cache extends Map {
  characters = 0;

  keep(frame) {
    const key = keyOf(frame.position);
    if (!this.delete(key)) this.characters += weight(frame);
    this.set(key, frame);
    for (const [oldest, old] of this) {
      if (this.characters <= CACHE || oldest === key) break;
      this.delete(oldest);
      this.characters -= weight(old);
    }
  }
}

// A caption never shrinks at one width, so that the page does not jump while a slider moves.
// This stands outside `mount` because JupyterLab keeps every ResizeObserver's callback for ever.
const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect: { width, height } } of entries) {
    const { dataset, style } = target.parentNode;
    const tallest = dataset.width === `${width}` ? Math.max(height, dataset.tallest) : height;
    Object.assign(dataset, { width, tallest });
    style.setProperty("--tallest", `${tallest}px`);
  }
});

/** Report clicks and drags on `region`, by pointer or by keyboard, in fractions of its size. */
function watchRegion(region, press, move) {
  const inside = (fraction) => Math.min(Math.max(fraction, 0), 1);
  let box;
  const locate = (event) => [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height].map(inside);
  let cursor = [0.5, 0.5];
  const held = (on) => region.classList.toggle("held", on);
  region.onpointerdown = (event) => {
    if (event.button) return;
    box = region.getBoundingClientRect();
    region.setPointerCapture(event.pointerId);
    press(locate(event));
  };
  region.onpointermove = (event) => region.hasPointerCapture(event.pointerId) && move(locate(event));
  region.onblur = () => held(false);
  region.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const stride = event.shiftKey ? 0.002 : 0.02;
      cursor = cursor.map((fraction, axis) => inside(fraction + stride * ARROWS[event.key][axis]));
      region.style.setProperty("--x", cursor[0]);
      region.style.setProperty("--y", cursor[1]);
      if (region.classList.contains("held")) move(cursor);
    } else if (!event.shiftKey && (event.key === " " || event.key === "Enter")) {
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
 * Call the result's moved(i) when control i changes, attend(i) when it is about to, typed(i, text)
 * for a value that was typed, and halt(reason) when no frame can come; halt("") undoes that.
 */
export function mount(host, scene, controls, ask) {
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${scene.style}</style><figure>
    <div class="stage" style="--width:${scene.size[0]};--height:${scene.size[1]}">
      <div class="layer">${scene.backdrop}</div><div class="layer" role="img"></div>
    </div><figcaption aria-live="polite"><div></div></figcaption></figure>`;
  const [figure, stage, layer, caption] = ["figure", ".stage", "[role=img]", "figcaption div"].map((s) => root.querySelector(s));
  sizes.observe(caption);

  const cache = new Cache();
  const requests = new Set();
  const noted = scene.first.position.map((place, i) => controls[i]?.get() ?? place);
  const position = () => [...noted];
  let shown; // the frame on screen
  let moves = 0; // counts moves, so that a late frame never replaces a newer one
  let shownMove = 0;
  let active, direction, drag, timer, alarm, closed, halted;
  let lastMove = -Infinity;
  let restUntil = 0; // no look-ahead before this time
  let cost = BATCH / 2 + 1; // ms a frame; until one has been timed, they come one to a request

  function say(text, state) {
    // "τ = 2" and "5 × 10⁻⁷" stay on one line.
    const unbroken = (textContent) => Object.assign(document.createElement("span"), { textContent });
    caption.replaceChildren(...text.split(/(\S{1,12}(?: [=×] \S{1,12})+)/).map((part, i) => (i % 2 ? unbroken(part) : part)));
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

  const expectFrame = () => (alarm ||= setTimeout(() => say(cost > CRAWL ? "Drawing…" : WAITING, "waiting"), PATIENCE));

  function refresh() {
    const frame = cache.get(keyOf(position()));
    if (frame) {
      cache.keep(frame);
      show(frame, moves);
    } else expectFrame();
    pump();
  }

  function pause(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => ((timer = null), pump()), milliseconds);
  }

  async function send(request, urgent) {
    const record = { keys: (request.positions ?? []).map(keyOf), urgent, sent: performance.now() };
    const move = moves;
    requests.add(record);
    pause(TICK);
    const { frames, changes = [], milliseconds, problem } = await ask(request);
    requests.delete(record);
    if (closed || halted) return;
    frames.forEach((frame) => cache.keep(frame));
    // One slow reply may be only a pause for garbage collection, so the estimate rises by degrees.
    const each = milliseconds / frames.length;
    if (frames.length) cost = each > CRAWL ? each : Math.min((cost + each) / 2, 1.5 * cost + 1);
    // While the control runs ahead of the kernel, the frames on its way keep the picture moving.
    const recent = performance.now() - record.sent < PATIENCE / 3;
    if (urgent && recent && frames.length && move > shownMove) show(frames[0], move);
    for (const [i, place] of changes) {
      noted[i] = place;
      controls[i]?.set(place);
    }
    if (urgent || alarm) refresh();
    else pump();
    if (problem) say(problem, "failed");
  }

  /** The next positions to fetch along the active control. The way it is going comes first. */
  function neighbours(isMissing) {
    const here = position();
    const room = CACHE / 3 / weight(shown);
    const reach = cost > CRAWL ? 1 : Math.max(1, Math.min((cost > SLOW ? SLOW_LOOK_AHEAD : LOOK_AHEAD) / cost, room));
    const delay = (offset) => Math.abs(offset) * (offset * direction > 0 ? 1 : 3);
    return Array.from({ length: controls[active].size }, (_, place) => place - here[active])
      .filter((offset) => Math.abs(offset) <= reach)
      .sort((a, b) => delay(a) - delay(b))
      .map((offset) => here.with(active, here[active] + offset))
      .filter(isMissing)
      .slice(0, Math.max(1, BATCH / cost));
  }

  /** Send the most useful request, if there is room for one. Slow frames go one at a time. */
  function pump() {
    if (closed || halted || requests.size >= IN_FLIGHT) return;
    const asked = new Set([...requests].flatMap(({ keys }) => keys));
    const isMissing = (p) => !cache.has(keyOf(p)) && !asked.has(keyOf(p));
    const awaited = [...requests].some(({ urgent }) => urgent);
    const mayHurry = cost <= SLOW || !awaited;
    if (drag?.now && mayHurry) {
      send({ drag: { ...drag } }, true);
      drag.now = null;
    } else if (isMissing(position()) && mayHurry) {
      send({ positions: [position()] }, true);
    } else if (!timer) {
      const rest = restUntil - performance.now();
      if (rest > 0 && !awaited) return pause(rest);
      const spare = rest <= 0 && controls[active] && requests.size < (cost > SLOW ? 1 : IN_FLIGHT - 1);
      const positions = spare ? neighbours(isMissing) : [];
      // Even an empty request acknowledges the server's last packet, and frees the frame behind it.
      if (positions.length || awaited) send({ positions }, false);
    }
  }

  /** Note a move by the learner, and give up on requests that seem lost. */
  function wake() {
    moves++;
    for (const request of requests) if (performance.now() - request.sent > PATIENCE + 3 * cost) requests.delete(request);
  }

  scene.regions.forEach(([left, bottom, width, height], index) => {
    const region = stage.appendChild(document.createElement("div"));
    region.className = "region";
    region.tabIndex = 0;
    region.role = "application";
    region.ariaLabel = "Click or drag here. Or: arrow keys aim (finely with Shift), and the space bar takes hold and lets go.";
    for (const [side, fraction] of Object.entries({ left, bottom, width, height })) {
      region.style[side] = `${100 * fraction}%`;
    }
    const move = (now) => {
      if (halted) return;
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

  cache.keep(scene.first);
  show(scene.first, 0);
  refresh();

  return {
    moved(i) {
      const place = controls[i].get();
      if (place === noted[i]) return;
      [active, direction] = [i, Math.sign(place - noted[i])];
      const now = performance.now();
      if (now - lastMove > 2 * REST) restUntil = now + REST;
      [noted[i], lastMove] = [place, now];
      wake();
      refresh();
    },
    attend(i) {
      if (i !== active) [active, direction] = [i, 1];
      pump();
    },
    typed(control, text) {
      wake();
      expectFrame();
      send({ typed: { position: position(), control, text } }, true);
    },
    halt(reason) {
      halted = reason;
      requests.clear();
      alarm = clearTimeout(alarm);
      if (reason) say(reason, "halted");
      else refresh();
    },
    close() {
      closed = true;
      sizes.unobserve(caption);
      figure.classList.add("closed");
      [timer, alarm].forEach(clearTimeout);
      cache.clear();
    },
  };
}

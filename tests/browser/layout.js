// Finds faults of layout in a Flutter page. Text is read where Flutter hands it to CanvasKit, so it is what
// is drawn; controls are read from the accessibility tree. Only text that is laid out after this runs is seen.
() => {
  const SMALLEST_TARGET = 44;
  const FIELD = "flt-semantics:has(> input, > textarea)";
  const SLACK = 1.5;
  const { Canvas, ParagraphBuilder, PictureRecorder } = flutterCanvasKit;
  const layout = (globalThis.layout = {});

  // A box is [left, top, right, bottom].
  const common = (a, b) => a.map((side, at) => (at < 2 ? Math.max : Math.min)(side, b[at]));
  const isSolid = (box) => box[2] - box[0] > SLACK && box[3] - box[1] > SLACK;
  const holds = (outer, inner) => inner.every((side, at) => (side - outer[at]) * (at < 2 ? 1 : -1) > -SLACK);
  const screen = () => [0, 0, innerWidth, innerHeight];
  const moved = (box, m) => box.map((side, at) => (at % 2 ? side * m[4] + m[5] : side * m[0] + m[2]));

  function after(type, method, note) {
    const original = type.prototype[method];
    type.prototype[method] = function (...values) {
      const result = original.apply(this, values);
      note(this, result, ...values);
      return result;
    };
  }

  // Each recording keeps a list of its marks. The canvas that is no recording is the screen.
  let onScreen = [];
  let activity = 0;
  function add(canvas, marks) {
    const [matrix, clip] = [canvas.getTotalMatrix(), [...canvas.getDeviceClipBounds()]];
    if (matrix[1] || matrix[3]) return; // Turned text has no upright box.
    for (const mark of marks) {
      const clipped = mark.clip ? common(moved(mark.clip, matrix), clip) : clip;
      (canvas.marks ?? onScreen).push({ ...mark, box: moved(mark.box, matrix), clip: clipped });
    }
  }
  after(ParagraphBuilder, "addText", (builder, _, text) => (builder.text = (builder.text ?? "") + text));
  after(ParagraphBuilder, "build", (builder, paragraph) => (paragraph.text = builder.text));
  const { beginRecording } = PictureRecorder.prototype;
  PictureRecorder.prototype.beginRecording = function (bounds, ...rest) {
    // Within Flutter's own bounds of a billion pixels, a clip is known only to the nearest 64.
    const near = Array.from(bounds, (side) => Math.min(Math.max(side, -30_000), 30_000));
    return Object.assign(beginRecording.call(this, near, ...rest), { marks: (this.marks = []) });
  };
  after(PictureRecorder, "finishRecordingAsPicture", (recorder, picture) => (picture.marks = recorder.marks));
  after(Canvas, "clear", (canvas) => canvas.marks || ((onScreen = []), activity++));
  after(Canvas, "drawRect", (canvas, _, box) => add(canvas, [{ box: [...box] }]));
  after(Canvas, "drawParagraph", (canvas, _, paragraph, x, y) => {
    const { text } = paragraph;
    if (!/[\p{L}\p{N}]/u.test(text ?? "")) return; // An icon is a letter of a private alphabet.
    const lines = paragraph.getLineMetrics().filter((line) => line.width);
    const cut = paragraph.didExceedMaxLines();
    const broken = lines.slice(1).some(({ startIndex: at }) => /^\p{L}{2}$/u.test(text.slice(at - 1, at + 1)));
    const marks = lines.map(({ left, width, baseline, ascent }) => {
      const box = [x + left, y + baseline - 0.75 * ascent, x + left + width, y + baseline + 0.1 * ascent];
      return { text, cut, broken, box };
    });
    add(canvas, marks);
  });
  after(Canvas, "drawPicture", (canvas, _, picture) => add(canvas, picture.marks ?? []));

  const boxOf = (node) => ["left", "top", "right", "bottom"].map((side) => node.getBoundingClientRect()[side]);
  const scrolls = (node) => ["scroll", "hidden"].includes(node.style.overflowY);

  function controls(lists) {
    return [...document.querySelectorAll(`flt-semantics[role=button], ${FIELD}`)].map(
      (node) => {
        const around = lists.filter((list) => list !== node && list.contains(node)).map(boxOf);
        const box = boxOf(node);
        const name = (node.ariaLabel ?? node.firstElementChild?.ariaLabel ?? node.textContent).trim();
        return { node, name, box, around, shown: around.reduce(common, box) };
      },
    );
  }

  function* pairs(items) {
    for (const [at, one] of items.entries()) for (const other of items.slice(at + 1)) yield [one, other];
  }

  function* controlFaults(all) {
    for (const { name, box, around, shown } of all) {
      const [width, height] = [box[2] - box[0], box[3] - box[1]];
      const partlyScrolledAway = around.some((list) => box[1] < list[1] + SLACK || box[3] > list[3] - SLACK);
      if (Math.min(width, partlyScrolledAway ? Infinity : height) < SMALLEST_TARGET - 0.5)
        yield `small target: "${name}" is ${Math.round(width)}×${Math.round(height)}`;
      if (isSolid(shown) && !holds(screen(), shown)) yield `clipped control: "${name}" runs off the screen`;
    }
    for (const [one, other] of pairs(all))
      if (isSolid(common(one.shown, other.shown))) yield `overlap: "${one.name}" and "${other.name}"`;
  }

  function* textFaults(all, lists, mayBeShortened) {
    // What lies under a dialog's shade doesn't count.
    const shade = onScreen.findLastIndex((mark) => !mark.text && holds(mark.box, screen()));
    const lines = onScreen.slice(shade + 1).filter((mark) => mark.text);
    // The tree can place a list's rows by an old scroll position.
    const fixedButtons = all.filter(({ node, around }) => node.role === "button" && !around.length);
    // A field scrolls what is typed in it, and a large picture is dragged about.
    const movable = [...document.querySelectorAll(`${FIELD}, flt-semantics-host [role=img]`)].map(boxOf);
    for (const line of lines) {
      const { text, box, clip } = line;
      line.shown = common(box, clip);
      const inList = lists.map(boxOf).some((list) => holds(list, clip) && isAtEdge(list, clip, box));
      if (movable.some((area) => holds(area, clip))) continue;
      if (line.cut && !mayBeShortened.includes(text)) yield `clipped text: "${text}" loses its end`;
      if (line.broken) yield `clipped text: "${text}" breaks inside a word`;
      if (!holds(inList ? [clip[0], -Infinity, clip[2], Infinity] : clip, box)) yield `clipped text: "${text}"`;
      for (const { name, shown } of isSolid(line.shown) ? fixedButtons : [])
        if (isSolid(common(shown, line.shown)) && !holds(shown, line.shown))
          yield `overlap: the text "${text}" crosses the edge of "${name}"`;
    }
    for (const [one, other] of pairs(lines))
      if (one.text !== other.text && isSolid(common(one.shown, other.shown)))
        yield `overlap: the texts "${one.text}" and "${other.text}"`;
  }

  // Whether it is the list's own top or bottom that hides the box, so that scrolling shows it.
  const isAtEdge = (list, clip, box) => {
    const side = box[1] < clip[1] ? 1 : 3;
    return Math.abs(list[side] - clip[side]) < SLACK || !isSolid(clip);
  };

  layout.faults = (mayBeShortened = []) => {
    if (!onScreen.some((mark) => mark.text)) return ["no text was seen"];
    const lists = [...document.querySelectorAll("flt-semantics")].filter(scrolls);
    const all = controls(lists);
    return [...new Set([...controlFaults(all), ...textFaults(all, lists, mayBeShortened)])];
  };

  // The rest is for the offline app, whose Python runs in a worker.
  const send = Worker.prototype.postMessage;
  let python;
  Worker.prototype.postMessage = function (message, ...rest) {
    activity++;
    if (!python) (python = this).addEventListener("message", () => activity++);
    if (message instanceof Uint8Array && new TextDecoder().decode(message).includes("resize"))
      layout.toldSize = `${innerWidth}x${innerHeight}`;
    send.call(this, message, ...rest);
  };
  /** A number that stops changing once nothing is drawn and nothing passes between Python and Flutter. */
  layout.activity = async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return activity;
  };
}
